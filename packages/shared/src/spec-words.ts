/** The words in which a program's spec is written, for the analyzer that reads one and the settings that hold one. */

/** What an operand or an option's value is to the program. For `read` and the writes, `-` is a standard stream. */
export const ROLES = [
  "text",
  "list",
  "read",
  "replace",
  "append",
  "edit",
  "create",
  "permissions",
  "delete",
  // Might be a path: it is read if it looks like one or exists.
  "checked",
  // Code of the project that is loaded: a test file, a configuration file, a plug-in.
  "code",
  // An environment file whose variables the program takes, and does not show.
  "load",
  // Shell text that is run.
  "shell",
  // The folder that the program changes to first.
  "chdir",
  // A password or token, which must not be stored or passed on.
  "secret",
] as const;
export type Role = (typeof ROLES)[number];

/** The whole behaviour of a simple program or subcommand, in one word. */
export const SHORTHANDS = [
  "nothing",
  "run",
  "install-locked",
  "install-new",
  "install-global",
  "query-forge",
  "query-service",
  "send",
  "remote",
  "process",
  "privilege",
  "secret",
  "unknown",
] as const;
export type Shorthand = (typeof SHORTHANDS)[number];

const ROLE = `(${ROLES.join("|")})?`;

/**
 * The source of a pattern for one option, such as `-o|--output=replace`. Its groups are the spellings, `=` or `==` and
 * a role, `[=` and a role, and `!`.
 */
export const OPTION_NOTATION = String.raw`([-+/][^\s=[!]*)(?:(==?)${ROLE}|(\[=)${ROLE}\])?(!?)`;
