import type { Behaviour, Call, Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { bringing, treeOf } from "../git/arrivals.ts";
import { discard } from "../git/pathspec.ts";
import { hostOf, writeClone } from "../git/remotes.ts";
import { change, locate, open } from "../git/repository.ts";
import { each } from "../shared.ts";

const HOME_HOSTS = /^((api|gist|www)\.)?(github|gitlab)\.com$/;

/** The host that a word sends the request to: a URL, `host/owner/name` as a repository, or a plain host name. */
function hostsNamed(call: Call): string[] {
  const urls = [...call.operands, ...call.values("--repo")].flatMap(({ text }) =>
    /^(\w+:\/\/|git@)/.test(text) ? [hostOf(text) ?? "?"] : [],
  );
  const repositories = [...call.values("--repo"), ...(call.subcommands[0] === "repo" ? call.operands.slice(0, 1) : [])];
  const prefixed = repositories.flatMap(({ text }) => /^([^/@]+\.[^/]+)\/[^/]+\/[^/]+$/.exec(text)?.[1] ?? []);
  return [...urls, ...prefixed, ...call.values("--hostname").map(({ text }) => text)];
}

function isProjectForge(call: Call, host: string): boolean {
  if (HOME_HOSTS.test(host)) return true;
  return (locate(call).settings ?? []).some(
    ({ key, value }) => /^remote\..*\.url$/.test(key) && hostOf(value) === host,
  );
}

/** The built-in jq sees the environment, and so the token. */
function checkFilter(call: Call): void {
  for (const filter of call.values("--jq")) {
    // Strings are only text, unless they interpolate.
    const code = filter.text.includes("\\(") ? filter.text : filter.text.replace(/"(?:[^"\\]|\\.)*"/g, '""');
    if (/\$ENV\b|(?<![.\w$])env\b(?!\s*:)/.test(code))
      call.emit({ kind: "secret", note: "prints the environment" }, filter);
    else if (!filter.literal && !isPlain(filter))
      call.unknown("runs a computed filter, which can read the environment", filter);
  }
}

const isPlain = ({ content }: Word) => content?.kind === "token" || content?.kind === "label";

export function ask(call: Call): void {
  checkFilter(call);
  const foreign = hostsNamed(call).filter((host) => !isProjectForge(call, host));
  for (const host of foreign) call.emit({ kind: "fetch", source: "web", host });
  if (foreign.length === 0) call.does("query-forge");
  const filter = call.value("--jq")?.text ?? "";
  if (/^(\.?\[\d*\]|\.\w+| *\| *)*\.(number|id|iid|databaseId|sha|oid|headRefOid|headSha)$/.test(filter)) {
    call.prints({ kind: "token" });
  } else if (
    /^(\.?\[\d*\])*\.(headRefName|baseRefName|nameWithOwner|tagName|login|owner\.login|defaultBranchRef\.name)$/.test(
      filter,
    )
  ) {
    call.prints({ kind: "label" });
  } else if (
    call.subcommands[0] === "gist" ||
    /\/(contents|blobs|raw|files)\b|^gists|:\/\//.test(call.operands[0]?.text ?? "")
  ) {
    call.prints({ kind: "download" });
  }
}

export const OUTPUT = "--jq|-q= --json= --template= --repo|-R= --hostname=";

/** A subcommand that only asks the forge. */
export const asks = (options = ""): Behaviour => ({ options, effects: ask });

/** A subcommand that changes something on the forge. */
export const alters = (note: string, options = "", operands: "text" | "checked" | "read" = "text"): Behaviour => ({
  does: "remote",
  note,
  options,
  operands,
  effects: checkFilter,
});

export const unfollowed = (note: string): Behaviour => ({ does: "unknown", note });
export const logsIn: Behaviour = {
  does: "privilege",
  note: "changes the stored login",
  operands: "text",
  options: "--token|-t|--job-token|-j=secret",
};

export const authStatus: Behaviour = {
  options: "--show-token|-t --active|-a --hostname|-h=",
  effects(call) {
    if (call.has("--show-token")) call.does("secret", "prints the login token");
    else ask(call);
  },
};

export const config: Behaviour = {
  options: "--host|-h= --global|-g",
  subcommands: {
    ...each("list|ls clear-cache", "nothing"),
    get: {
      effects(call) {
        if (call.operands.some((word) => !word.literal || /token/i.test(word.text)))
          call.does("secret", "prints the login token");
      },
    },
    set: {
      ...unfollowed("changes settings that can name programs to run"),
      effects(call) {
        const [key, value] = call.operands;
        if (value && /token/i.test(key?.text ?? "")) call.secret(value);
      },
    },
  },
};

export const checkout: Behaviour = {
  otherOptions: "unknown",
  options: "--branch|-b= --detach --force|-f --recurse-submodules --worktree= --set-upstream-to|-u= --track",
  effects(call) {
    ask(call);
    const worktree = call.value("--worktree");
    if (worktree) call.write(worktree, "create", {});
    if (worktree && kindOf(call, worktree) === "directory") call.chdir(worktree);
    const repository = open(call, "index", "network", "hooks");
    const branch = call.operands[0]?.text ?? "HEAD";
    const arrival = bringing(call, repository, {
      revisions: [treeOf(branch)],
      unseen: true,
      forced: call.has("--force"),
    });
    change(call, repository, { operation: "branch", switchesTo: branch, ...arrival });
    if (!call.has("--force")) return;
    discard(call, repository, []);
    change(call, repository, { operation: "drop-ref", ref: undefined });
  },
};

export const clones = (host: string): Behaviour => ({
  options: "--upstream-remote-name|-u= --no-upstream",
  effects(call) {
    const [address, folder] = call.operands.slice(0, call.dashes);
    if (!address) return call.unknown("clones repositories that it does not name");
    const passed = call.operands.slice(call.dashes ?? call.operands.length);
    const source = hostsNamed(call)[0] ?? host;
    if (passed.length > 0)
      return call.exec(["git", "clone", ...passed, `https://${source}/${address.text}`, ...(folder ? [folder] : [])]);
    call.emit({ kind: "fetch", source: "web", host: source }, address);
    writeClone(call, address, folder);
  },
});

/** The names of the files come from the server, so any name below the folder may appear. */
export const downloads = (options: string): Behaviour => ({
  options,
  effects(call) {
    ask(call);
    const file = call.value("--output");
    const mode = call.has("--clobber") ? "replace" : "create";
    if (file && file.text !== "-") call.save(file, mode, { kind: "download" });
    if (file) return call.prints({ kind: "download" });
    const folder = call.value("--dir");
    // Without `--clobber`, the files that are there already stay as they are.
    const spared = mode === "create" && kindOf(call, folder ?? ".") === "directory";
    call.write(folder ?? ".", mode, spared ? undefined : {});
    if (!folder && call.has("--repo")) call.unknown("puts files here whose names another repository chooses");
  },
});

function queryText(call: Call, field: Word, typed: boolean): string | undefined {
  const value = call.slice(field, "query=".length);
  if (!typed || !value.text.startsWith("@")) {
    // A number or a name that is filled in cannot turn a query into a mutation.
    return value.literal || isPlain(field) ? value.text : undefined;
  }
  if (value.text === "@-") return call.stdin.kind === "text" ? call.stdin.text : undefined;
  const path = call.resolve(call.slice(value, 1));
  return path === undefined ? undefined : call.disk.readText(path);
}

function onlyQueries(call: Call): boolean {
  if (call.has("--input")) return false;
  return call.options.every(({ name, values: [field] }) => {
    if (!field || (name !== "--field" && name !== "--raw-field")) return true;
    if (!field.prefix.includes("=")) return false;
    if (!field.prefix.startsWith("query=")) return true;
    const text = queryText(call, field, name === "--field");
    return text !== undefined && !/\bmutation\b/.test(text);
  });
}

/** What in a forge's API answers with a credential. */
interface SecretAnswers {
  /** Paths that do so when they are read. */
  readonly read: RegExp;
  /** Paths that make a new one. */
  readonly made: RegExp;
  /** Fields of a GraphQL query. */
  readonly fields?: RegExp;
}

function answersWithSecret(call: Call, { read, made, fields }: SecretAnswers, method: string): boolean {
  const [path = ""] = (call.operands[0]?.text ?? "").split("?");
  if (/(?:^|\/)graphql$/.test(path)) {
    const queries = [...call.values("--field"), ...call.values("--raw-field")].filter(({ prefix }) =>
      prefix.startsWith("query="),
    );
    return queries.some((query) => fields?.test(queryText(call, query, true) ?? query.text));
  }
  return method !== "DELETE" && (read.test(path) || (method !== "GET" && made.test(path)));
}

export const api = (secrets: SecretAnswers): Behaviour => ({
  otherOptions: "unknown",
  options: `--method|-X= --field|-F= --raw-field|-f= --header|-H= --include|-i --input=read --paginate --slurp --silent --verbose
    --cache= --preview|-p= --template|-t= --output=`,
  effects(call) {
    for (const field of call.values("--field")) {
      const file = /^[^=]*=@/.exec(field.text)?.[0];
      if (file) call.use(call.slice(field, file.length), "read");
      else if (!field.literal && !isPlain(field) && /^[^=]*=?$/.test(field.prefix)) {
        call.unknown("sends a computed field, which may name a file", field);
      }
    }
    const [endpoint] = call.operands;
    if (endpoint && !endpoint.literal && !isPlain(endpoint) && !/^[^:]*\//.test(endpoint.prefix)) {
      call.emit({ kind: "fetch", source: "web", host: undefined }, endpoint);
    }
    const posts = call.has("--field", "--raw-field", "--input");
    const method = call.value("--method")?.text.toUpperCase() ?? (posts ? "POST" : "GET");
    const overridden = call.values("--header").some(({ text }) => /method-override/i.test(text));
    const graphql = /^\/?graphql$/.test(endpoint?.text ?? "");
    const reads = graphql ? onlyQueries(call) : method === "GET" || method === "HEAD";
    if (answersWithSecret(call, secrets, method)) call.does("secret", "asks the forge for a token or secret variables");
    if (reads && !overridden) return ask(call);
    checkFilter(call);
    call.does("remote", graphql ? "sends a GraphQL mutation" : `sends a ${method} request to the forge's API`);
  },
});
