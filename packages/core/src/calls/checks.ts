import type { Action } from "@piexis/shell-analyzer";
import {
  amount,
  anyText,
  callback,
  fields,
  flag,
  listOf,
  object,
  oneOf,
  optional,
  settings,
  type Shape,
  shape,
  taggedBy,
  text,
} from "../shapes.ts";
import type { ToolFacts } from "./call.ts";

const globs = optional(listOf(text));
const SELECTION = fields({ include: globs, excludeFiles: globs, excludeFolders: globs, maxDepth: optional(amount) });

const GIT_OPERATIONS: Record<Extract<Action, { kind: "git" }>["operation"], Shape> = {
  branch: object,
  merge: object,
  commit: object,
  maintain: object,
  stage: object,
  stash: object,
  discard: fields({ path: text, files: SELECTION }),
  "drop-ref": object,
  rewrite: object,
  "drop-stash": object,
  "filter-history": object,
  "expire-reflog": object,
};

const atPath = { path: text, recursive: optional(SELECTION) };

/** The fields without which an action would be judged as less than it is. */
const ACTIONS: Record<Action["kind"], Shape> = {
  list: fields(atPath),
  read: fields(atPath),
  write: fields({
    ...atPath,
    mode: oneOf(["replace", "append", "edit", "create", "permissions"]),
    from: optional(text),
  }),
  delete: fields({ ...atPath, movedTo: optional(text) }),
  git: (value, name) => fields({ repository: text })(value, name) ?? taggedBy("operation", GIT_OPERATIONS)(value, name),
  run: fields({ path: text }),
  load: fields({ path: text }),
  install: fields({ path: text, scope: oneOf(["locked", "new", "global"]), packages: listOf(text) }),
  fetch: fields({ host: optional(anyText), source: oneOf(["remote", "forge", "registry", "service", "web"]) }),
  send: fields({ host: optional(anyText), push: optional(object) }),
  process: fields({ target: oneOf(["own", "other", "fork-bomb"]) }),
  remote: object,
  privilege: object,
  bypass: object,
  secret: object,
  unknown: object,
  opaque: object,
};

type About<Kind> = Omit<Extract<ToolFacts, { kind: Kind }>, "kind">;

const shells = shape("a string or an array of them", (value) => [value].flat().every((one) => typeof one === "string"));

const ABOUT: Record<ToolFacts["kind"], Shape> = {
  "built-in": settings<About<"built-in">>({
    prefix: optional(anyText),
    shell: optional(shells),
    openInput: optional(flag),
    background: optional(flag),
    grep: optional(oneOf(["ugrep", "either"])),
  }),
  foreign: settings<About<"foreign">>({
    owner: anyText,
    description: optional(anyText),
    package: optional(anyText),
    describe: optional(callback),
    claims: optional(fields({ by: anyText, effects: listOf(object) })),
    standsFor: optional(fields({ command: anyText, cwd: text })),
  }),
  mcp: settings<About<"mcp">>({ readOnly: flag, description: optional(anyText) }),
  declared: settings<About<"declared">>({ actions: listOf(taggedBy("kind", ACTIONS)), writes: optional(callback) }),
  question: object,
  consent: settings<About<"consent">>({ does: text, byUser: flag }),
};

/** The host's part of a call. A fault there is an error in every mode, whereas the model can correct its input. */
export const CALL = fields({ cwd: optional(anyText), about: optional(taggedBy("kind", ABOUT)) });
