import * as Pi from "@earendil-works/pi-coding-agent";
import type { OwnDescription, ToolCall, ToolFacts } from "@piexis/core";
import { packageOf } from "@piexis/core/hosts/pi";
import type { Session } from "../session/session.ts";
import { settingsOf, shellFacts } from "./shell.ts";

type Result = Pi.AgentToolResult<unknown>;

/** Stands between Pi and a built-in tool. `run` runs the tool with the arguments that it is given. */
export type Around = (
  attempt: { readonly tool: string; readonly input: object; readonly signal: AbortSignal | undefined },
  run: (input: unknown) => Promise<Result>,
) => Promise<Result>;

function builtIns(cwd: string, settings: Pi.SettingsManager): Pi.ToolDefinition[] {
  const shell = { commandPrefix: settings.getShellCommandPrefix(), shellPath: settings.getShellPath() };
  return [
    Pi.defineTool(Pi.createReadToolDefinition(cwd, { autoResizeImages: settings.getImageAutoResize() })),
    Pi.defineTool(Pi.createBashToolDefinition(cwd, shell)),
    Pi.defineTool(Pi.createPowerShellToolDefinition(cwd)),
    Pi.defineTool(Pi.createEditToolDefinition(cwd)),
    Pi.defineTool(Pi.createWriteToolDefinition(cwd)),
    Pi.defineTool(Pi.createGrepToolDefinition(cwd)),
    Pi.defineTool(Pi.createFindToolDefinition(cwd)),
    Pi.defineTool(Pi.createLsToolDefinition(cwd)),
  ];
}

/** More than the reviewer is shown. It is stored with a call that is denied. */
const MAX_DESCRIPTION_LENGTH = 2000;

/** What an extension says in `annotations.piexis` that its tool does. Not yet validated. */
export const claimedBy = ({ annotations }: Pi.ToolInfo): unknown =>
  (annotations as { piexis?: unknown } | undefined)?.piexis;

function foreignFacts(info: Pi.ToolInfo, description: string | undefined): ToolFacts {
  const { sourceInfo } = info;
  const { path, origin, source } = sourceInfo;
  const effects = claimedBy(info);
  const claims =
    Array.isArray(effects) && !effects.includes(null)
      ? { by: path, effects: JSON.parse(JSON.stringify(effects)) as OwnDescription["effects"] }
      : undefined;
  return {
    kind: "foreign",
    owner: origin === "package" ? source : path,
    description,
    package: packageOf(sourceInfo),
    claims,
  };
}

export function trackTools(session: Session) {
  const { pi } = session;
  const wrapped = new Set<string>();
  // Read once, so that the shell that is judged is the one that the wrapper was built with.
  let settings: Pi.SettingsManager | undefined;
  let shell: ToolFacts | undefined;
  let ownPath: string | undefined;

  const infoOf = (name: string) => pi.getAllTools().find((tool) => tool.name === name);

  /** Whether the tool that has this name now is one that Piexis registered. */
  function isOurs(name: string): boolean {
    // Pi tells an extension its own identity only through what it has registered.
    ownPath ??= pi.getCommands().find((command) => command.name === "piexis-init" && command.source === "extension")
      ?.sourceInfo.path;
    return ownPath !== undefined && infoOf(name)?.sourceInfo.path === ownPath;
  }

  function factsOf(name: string): ToolFacts {
    const info = infoOf(name);
    if (!info) return { kind: "foreign", owner: "an unknown extension" };
    const { path } = info.sourceInfo;
    // An extension in plain JavaScript can leave it out.
    const description = (info.description as string | undefined)?.slice(0, MAX_DESCRIPTION_LENGTH);
    if (path === "builtin:mcp") return { kind: "mcp", readOnly: info.annotations?.readOnlyHint === true, description };
    if (!path.startsWith("builtin:") && !isOurs(name)) return foreignFacts(info, description);
    if (name !== "bash") return { kind: "built-in" };
    return (shell ??= shellFacts((settings ??= settingsOf(pi)), session.ctx.cwd));
  }

  return {
    /** Replaces each built-in that nobody else has replaced by one that runs through `around`. */
    wrap(around: Around): void {
      for (const tool of builtIns(session.ctx.cwd, (settings ??= settingsOf(pi)))) {
        if (infoOf(tool.name)?.sourceInfo.path !== `builtin:${tool.name}`) continue;
        wrapped.add(tool.name);
        pi.registerTool({
          ...tool,
          defaultActive: false,
          execute: (id, input, signal, onUpdate, ctx) =>
            around({ tool: tool.name, input: input as object, signal }, (approved) =>
              tool.execute(id, approved, signal, onUpdate, ctx),
            ),
        });
      }
    },
    isOurs,
    isWrapped: (name: string) => wrapped.has(name) && isOurs(name),
    /** The call as the gate sees it, with a copy of the arguments that nobody else can change. */
    callOf: (tool: string, input: object): ToolCall => ({
      tool,
      input: structuredClone(input),
      cwd: session.ctx.cwd,
      about: factsOf(tool),
    }),
  };
}
