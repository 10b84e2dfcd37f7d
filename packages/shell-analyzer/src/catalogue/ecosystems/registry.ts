import type { Behaviour, Call, Shorthand, Word } from "../../specs/spec.ts";
import { texts } from "./behaviours.ts";
import { queryRegistry } from "./look-ups.ts";

const held = (does: Shorthand, note?: string): Behaviour => ({
  does,
  operands: "text",
  otherOptions: "checked",
  ...(note === undefined ? {} : { note }),
});

/** The options by which package managers take a login. */
export const LOGIN_OPTIONS = "--token|--password|--otp|--api-key|--auth-token|--_authToken|--_auth|--_password=secret";

export const LOOKS_UP: Behaviour = { ...held("nothing"), before: queryRegistry };
/** Asks a service that is not the project's registry, or downloads from it. */
export const LOOKS_ELSEWHERE = held("query-service", "queries a package service");
export const PUBLISHES: Behaviour = { ...held("send", "publishes a package"), options: LOGIN_OPTIONS };
export const CHANGES_REGISTRY: Behaviour = {
  ...held("remote", "changes what a package registry holds"),
  options: LOGIN_OPTIONS,
};
export const CHANGES_SETTINGS: Behaviour = {
  ...held("unknown", "changes a tool's settings"),
  effects(call) {
    const key = call.words.find(({ text }) => /auth|token|password|http-basic|^--list$/i.test(text));
    if (key === undefined) return;
    call.does("secret", "handles a registry login");
    const value = call.operands.at(-1);
    if (value && value !== key) call.secret(value);
    else if (key.text.includes("=")) call.secret(call.slice(key, key.text.indexOf("=") + 1));
  },
};
export const HANDLES_LOGIN: Behaviour = { ...held("secret", "handles a registry login"), options: LOGIN_OPTIONS };
export const INSTALLS_LOCKED = held("install-locked");
export const INSTALLS_NEW = held("install-new");
export const INSTALLS_GLOBAL = held("install-global");

/** `config get` and `config list`. Settings hold registry tokens, so only a harmless key is a plain query. */
export const showsSettings: Behaviour = {
  otherOptions: "checked",
  options: "--no-redacted",
  effects(call) {
    const harmless = (key: Word) =>
      key.literal && !/auth|token|pass|secret|key|cred|basic|index|proxy|^\/\/|^\W*$/i.test(key.text);
    if (call.operands.length === 0 || call.has("--no-redacted") || !call.operands.every(harmless)) {
      call.does("secret", "prints settings that may hold a registry token");
    }
  },
};

export function install(call: Call, scope: "locked" | "new" | "global", packages: readonly Word[] = []): void {
  call.emit({ kind: "install", scope, path: call.cwd, packages: texts(packages) });
}

/** Installs what the lockfile says, unless packages are named or one of `options` asks for something else. */
export const lockedUnless =
  (...options: string[]) =>
  (call: Call): void =>
    install(call, call.operands.length > 0 || call.has(...options) ? "new" : "locked", call.operands);
