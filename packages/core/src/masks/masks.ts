import { runGit } from "@piexis/path-policy";
import { mapTexts, textsIn } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import { onlyLooks, type ToolCall } from "../calls/call.ts";
import { isUnchanged } from "../facts/stamp.ts";
import type { Agent } from "../gate/agent.ts";
import { judge, readCall } from "../gate/judge.ts";
import { secretsIn, withMarkers } from "./text.ts";
import { type Named, secretsOfEnvironment, secretsOfFile, textAt } from "./values.ts";

/** As deep as `services/api/config/.env`. */
const MAX_DEPTH = 4;
/** Where that takes longer, the last level is searched only once in a request. */
const MAX_SEARCH_MS = 50;
const MAX_FILES = 1000;
const MAX_GIT_MS = 3000;
/** What these show of the workspace is a file's own text, which the agent must be able to write back. */
const FILE_TOOLS = ["read", "write", "edit"];
/** A key that the user gives as an answer is meant for the agent. */
const ASKS_USER = /^(?:ask_?(?:user)?_?(?:question)?|request_user_input)$/i;

/** Replaces the secrets in one agent's results. */
export class Masks {
  readonly #agent: Agent;
  /** A value stays a secret after its file has changed or gone. */
  readonly #names = new Map<string, string>();
  /** The credential files that have been read, with their stamps. */
  readonly #files = new Map<string, string | undefined>();
  readonly #isCommitted = new Map<string, boolean>();
  /** The request in which files below the top were last looked for. */
  #searchedIn: number | undefined;
  /** The request in which a search was slow. */
  #slowIn: number | undefined;

  constructor(agent: Agent) {
    this.#agent = agent;
    this.#add(secretsOfEnvironment(agent.env));
  }

  /** A step that fails only leaves more masked, or the files that it would have found unread. */
  async apply<T>(call: ToolCall, result: T): Promise<T> {
    const texts = textsIn(result);
    if (texts.every((text) => text === "")) return result;
    await this.#learn(call).catch(() => {});

    const found = new Map(texts.map((text) => [text, secretsIn(text, this.#names)]));
    const values = new Set([...found.values()].flatMap((secrets) => secrets.map(({ text }) => text)));
    if (values.size === 0) return result;
    const isShown = await this.#shownBy(call).catch(() => () => false);
    const unseen = [...values].filter((value) => !isShown(value));
    await this.#askGit(unseen).catch(() => {});
    const hidden = new Set(unseen.filter((value) => !this.#isCommitted.get(value)));
    const hiddenIn = (text: string) => (found.get(text) ?? []).filter((secret) => hidden.has(secret.text));
    return mapTexts(result, (text) => withMarkers(text, hiddenIn(text)));
  }

  /** Reads the workspace's credential files. Below its top they are looked for in each request and after each program. */
  async #learn(call: ToolCall): Promise<void> {
    const { where, paths, state, shared } = this.#agent;
    const { standing, found } = await readCall(this.#agent, call);
    const mayBringMore = !onlyLooks(found.effects) && !FILE_TOOLS.includes(call.tool);
    const { intent, credentialFiles: saved } = state();
    const { request } = intent;
    const isDeep = mayBringMore || (this.#searchedIn ?? saved?.request) !== request;
    const disk = paths(standing, state()).snapshot();
    const edited = found.effects
      .flatMap((effect) =>
        effect.kind === "write" && effect.path && !isDeep ? disk.locate(effect.path, { forRead: true }) : [],
      )
      .flatMap(({ credential, resolved }) => (credential ? resolved : []));
    const files = new Set([...this.#files.keys(), ...(saved?.paths ?? []), ...edited]);
    const selection = { maxDepth: isDeep ? MAX_DEPTH - Number(this.#slowIn === request) : 1, opensLinks: true };
    const began = performance.now();
    // A worker's worktree has none of the project's ignored files, but its programs can reach them.
    for (const root of new Set([where.workspace, where.project, ...state().roots])) {
      const { credentials } = await disk.searchUpTo(disk.locate(root, { forRead: true }), selection, MAX_FILES);
      for (const file of credentials) files.add(file);
    }
    this.#searchedIn = request;
    if (isDeep && performance.now() - began > MAX_SEARCH_MS) this.#slowIn = request;
    for (const file of files) {
      const stamp = stampOf(file);
      if (stamp !== undefined && stamp === this.#files.get(file)) continue;
      this.#files.set(file, stamp);
      this.#add(secretsOfFile(file));
    }
    if (shared.options.host?.notesReadsLate) this.#passOn(request);
  }

  /** A hook's next process must know the same files, and a search after each read would slow it. */
  #passOn(request: number): void {
    const saved = this.#agent.state().credentialFiles;
    const paths = [...this.#files].flatMap(([file, stamp]) => (stamp ? file : []));
    if (saved?.request !== request || saved.paths.join("\0") !== paths.join("\0"))
      this.#agent.dispatch({ type: "credential-files", request, paths });
  }

  #add(secrets: readonly Named[]): void {
    // JSON spells a value with a quote or a line break in another way.
    for (const [value, name] of secrets) this.#names.set(value, name).set(JSON.stringify(value).slice(1, -1), name);
  }

  /** What the agent may see in this result: what it wrote itself, and the credentials that the user let it read. */
  async #shownBy(call: ToolCall): Promise<(value: string) => boolean> {
    const state = this.#agent.state();
    // Bypass asks nobody, so there only a rule is the user's word.
    const isBypass = state.mode === "bypassPermissions";
    const { decision, lookup } = await judge(this.#agent, call, isBypass ? { ...state, mode: "default" } : state);
    const effects = decision.effects.filter(
      ({ finding, verdict }) => !finding.sensitive || !isBypass || verdict === "allow",
    );
    if (ASKS_USER.test(call.tool) || effects.some(({ kind }) => kind === "secret")) return () => true;
    const files = effects.flatMap(({ kind, facts: { location, credentials = [] }, finding }) => {
      if (location === undefined || (kind !== "read" && kind !== "write")) return [];
      if (finding.sensitive !== "credential")
        return isUnchanged(lookup.ledger.authored ?? {}, location.resolved) ? location.resolved : [];
      if (kind === "write") return [];
      if (onlyLooks(effects)) return [location.resolved, ...credentials];
      // The call itself may have made the link, or the file that its search found.
      return location.written === location.resolved ? location.resolved : [];
    });
    const shown = [JSON.stringify(call.input), ...files.map(textAt)];
    const isFileText =
      FILE_TOOLS.includes(call.tool) && effects.some(({ facts }) => facts.location?.place === "workspace");
    return (value) => (isFileText && !this.#names.has(value)) || shown.some((text) => text.includes(value));
  }

  /** Committed text is left alone: the agent can read it anyway, and must be able to edit it. */
  async #askGit(values: readonly string[]): Promise<void> {
    const { where, env } = this.#agent;
    const news = values.filter((value) => !this.#isCommitted.has(value));
    for (const value of news) this.#isCommitted.set(value, false);
    // Of a key, the longest line stands for the whole.
    const lineOf = (value: string) =>
      value.split(/\r?\n|\\n/).reduce((best, line) => (line.length > best.length ? line : best));
    if (news.length === 0) return;
    const options = { env, input: news.map(lineOf).join("\n"), timeoutMs: MAX_GIT_MS };
    const output = await runGit(
      where.workspace,
      ["grep", "-IFoh", "--no-line-number", "--no-column", "-f", "-", "HEAD"],
      options,
    );
    const committed = new Set(output.toString().split("\n"));
    for (const value of news) this.#isCommitted.set(value, committed.has(lineOf(value)));
  }
}
