// The one extension that a worker loads. It brings all of the worker's tools, so without it there are none.
import { writeSync } from "node:fs";
import * as Pi from "@earendil-works/pi-coding-agent";
import type { ToolCall } from "@piexis/core";
import { refusalOfPi, withReport } from "@piexis/core/hosts/pi";
import { attempt, messageOf } from "@piexis/shared";
import { PARENT_TOKEN } from "../channel/channel.ts";
import { connectToParent, type Reply } from "../channel/client.ts";
import { tetheredShell } from "./shell.ts";

const PREFIX = "worker_";

function toolsFor(cwd: string, operations: Pi.BashOperations): Pi.ToolDefinition[] {
  return [
    Pi.defineTool(Pi.createReadToolDefinition(cwd)),
    Pi.defineTool(Pi.createEditToolDefinition(cwd)),
    Pi.defineTool(Pi.createWriteToolDefinition(cwd)),
    Pi.defineTool(Pi.createGrepToolDefinition(cwd)),
    Pi.defineTool(Pi.createFindToolDefinition(cwd)),
    Pi.defineTool(Pi.createLsToolDefinition(cwd)),
    Pi.defineTool(Pi.createBashToolDefinition(cwd, { operations, exposeSessionEnvironment: false })),
  ];
}

/** A worker has no session to save, and `process.exit` can deadlock with a compiler thread. Pi's own handlers call it too. */
function die(cause: unknown): void {
  attempt(() => writeSync(process.stderr.fd, `${messageOf(cause)}\n`));
  process.kill(process.pid, "SIGKILL");
}

export default async function guard(pi: Pi.ExtensionAPI): Promise<void> {
  const refusal = refusalOfPi(Pi.VERSION);
  if (refusal) throw new Error(refusal);
  const parent = await connectToParent(process.env);
  // The mark stays, so a Pi that a command starts finds itself a subagent with no parent.
  delete process.env[PARENT_TOKEN];

  const { shell } = Pi.getShellConfig();
  const allowed = new WeakMap<object, Reply>();
  let running: Promise<unknown> = Promise.resolve();
  let exitCode: number | undefined;

  const callOf = (tool: string, input: unknown): ToolCall => ({ tool, input, about: { kind: "built-in", shell } });
  // A file that is being written is finished first.
  parent.lost.addEventListener("abort", () => void running.finally(() => die(parent.lost.reason)));

  pi.on("tool_call", async ({ toolName, input }, { signal }) => {
    const outcome = await parent.authorize(callOf(toolName.slice(PREFIX.length), input), { signal, rechecks: true });
    allowed.set(input, outcome);
    return outcome.verdict === "allow" ? undefined : { block: true, reason: outcome.message };
  });

  const operations = tetheredShell(shell, (code) => (exitCode = code));
  for (const tool of toolsFor(process.cwd(), operations)) {
    const execute: typeof tool.execute = async (id, input, signal, onUpdate, ctx) => {
      const call = callOf(tool.name, input);
      const outcome = await parent.recheck(call, allowed.get(input as object), { signal });
      if (outcome.verdict !== "allow") throw new Error(outcome.message);
      exitCode = undefined;
      const either = AbortSignal.any(signal ? [signal, parent.lost] : [parent.lost]);
      const result = tool.execute(id, input, either, onUpdate, ctx);
      const failed = result.then(
        ({ isError }) => isError === true,
        () => true,
      );
      running = failed;
      const reported = withReport(result, await parent.report(call, { failed: await failed, exitCode }));
      return reported.then(
        (value) => parent.maskResult(call, value),
        async (error: unknown) => Promise.reject(await parent.maskResult(call, error)),
      );
    };
    // One at a time, so that no call changes the disk between another's check and its start.
    pi.registerTool({ ...tool, name: PREFIX + tool.name, executionMode: "sequential", execute });
  }
}
