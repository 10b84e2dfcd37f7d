import { runGit } from "@piexis/path-policy";
import { tokensIn } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import type { ToolCall } from "../calls/call.ts";
import { isUnchanged } from "../facts/stamp.ts";
import type { Agent } from "../gate/agent.ts";
import { judge, readCall } from "../gate/judge.ts";
import { markerFor } from "./marker.ts";
import { mapTexts } from "./texts.ts";
import { type Named, secretsOfEnvironment, secretsOfFile, textAt } from "./values.ts";

/** As deep as `services/api/config/.env`. */
const MAX_DEPTH = 4;
const MAX_GIT_MS = 3000;
/** What these show is a file's own text, which the agent must be able to write back. */
const FILE_TOOLS = ["read", "write", "edit"];

/** Replaces the secrets in one agent's results. */
export class Masks {
  readonly #agent: Agent;
  /** A value stays a secret after its file has changed or gone. */
  readonly #names: Map<string, string>;
  /** The credential files that have been read, with their stamps. */
  readonly #files = new Map<string, string | undefined>();
  readonly #isCommitted = new Map<string, boolean>();
  #hasSearched = false;

  constructor(agent: Agent) {
    this.#agent = agent;
    this.#names = new Map(secretsOfEnvironment(agent.env));
  }

  /** A step that fails only leaves more masked, or the files that it would have found unread. */
  async apply<T>(call: ToolCall, result: T): Promise<T> {
    const texts: string[] = [];
    mapTexts(result, (text) => (texts.push(text), text));
    if (texts.every((text) => text === "")) return result;
    await this.#learn(call).catch(() => {});

    const found = this.#find(texts, FILE_TOOLS.includes(call.tool));
    if (found.length === 0) return result;
    const isShown = await this.#shownBy(call).catch(() => () => false);
    const hidden = found.filter(([value]) => !isShown(value));
    await this.#askGit(hidden.map(([value]) => value)).catch(() => {});
    const markers = new Map(
      hidden.filter(([value]) => !this.#isCommitted.get(value)).map(([value, name]) => [value, markerFor(name)]),
    );
    if (markers.size === 0) return result;
    const longestFirst = [...markers.keys()].toSorted((one, other) => other.length - one.length);
    const any = new RegExp(longestFirst.map((value) => value.replace(/\W/g, "\\$&")).join("|"), "g");
    return mapTexts(result, (text) => text.replace(any, (value) => markers.get(value) ?? value));
  }

  /** Reads the workspace's credential files. Below its top they are looked for once, and again after each change. */
  async #learn(call: ToolCall): Promise<void> {
    const { where, paths, state, shared } = this.#agent;
    const { standing, found } = await readCall(this.#agent, call);
    const onlyLooks = found.effects.every(({ kind }) => kind === "read" || kind === "list");
    const isDeep = !onlyLooks || !(this.#hasSearched || shared.options.host?.notesReadsLate);
    const disk = paths(standing, state()).snapshot();
    const files = new Set(this.#files.keys());
    // A worker's worktree has none of the project's ignored files, but its programs can reach them.
    for (const root of new Set([where.workspace, where.project, ...state().roots])) {
      const { credentials } = await disk.search(disk.locate(root, { forRead: true }), {
        maxDepth: isDeep ? MAX_DEPTH : 1,
        opensLinks: true,
      });
      for (const file of credentials) files.add(file);
    }
    this.#hasSearched ||= isDeep;
    for (const file of files) {
      const stamp = stampOf(file);
      if (stamp !== undefined && stamp === this.#files.get(file)) continue;
      this.#files.set(file, stamp);
      for (const [value, name] of secretsOfFile(file)) this.#names.set(value, name);
    }
  }

  #find(texts: readonly string[], isFileText: boolean): Named[] {
    const tokens = isFileText ? [] : texts.flatMap((text) => tokensIn(text));
    // JSON spells a value with a quote or a line break in another way.
    const values = [...this.#names].flatMap(([value, name]) =>
      [...new Set([value, JSON.stringify(value).slice(1, -1)])].map((form): Named => [form, name]),
    );
    const present = values.filter(([value]) => texts.some((text) => text.includes(value)));
    return [...new Map([...tokens.map(({ text, kind }): Named => [text, kind]), ...present])];
  }

  /** What the agent may see in this result: what it wrote itself, and the credentials that it was allowed to read. */
  async #shownBy(call: ToolCall): Promise<(value: string) => boolean> {
    const { decision, lookup } = await judge(this.#agent, call);
    if (decision.effects.some(({ kind }) => kind === "secret")) return () => true;
    const files = decision.effects.flatMap(({ kind, facts: { location, credentials = [] }, finding }) => {
      if (location === undefined || (kind !== "read" && kind !== "write")) return [];
      if (finding.sensitive === "credential") return kind === "read" ? [location.resolved, ...credentials] : [];
      return isUnchanged(lookup.ledger.authored ?? {}, location.resolved) ? location.resolved : [];
    });
    const shown = [JSON.stringify(call.input), ...files.map(textAt)];
    return (value) => shown.some((text) => text.includes(value));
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
