import { isLoopback, nameOf } from "@piexis/shared";
import { Overlay } from "../model/disk.ts";
import type { Files } from "../model/files.ts";
import { Budget } from "../model/limits.ts";
import { isDatabaseSetting, parseAddress } from "./addresses.ts";
import { expand, find, FOR_ELSEWHERE, FOR_TESTS, isElsewhere, type Site } from "./databases.ts";
import { readSettings } from "./test-settings.ts";

/** How a development server is, or would be, started. */
export interface ServerStart {
  readonly cwd: string;
  readonly home: string | undefined;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly words: readonly string[];
  readonly files: Files;
}

const SETTINGS = [
  ".env",
  ".env.{local,dev,development,development.local}",
  ".dev.vars",
  "config/{database.yml,dev.exs}",
  "src/main/resources/application{,-dev,-local}.{properties,yml,yaml}",
];
const SERVER_CONFIGS = [
  "package.json",
  "{vite,next,nuxt,astro,vue,webpack,rspack}.config.*",
  "proxy.conf*",
  "src/setupProxy.*",
];
const PASSED_ON =
  /\b(?:proxy|devProxy|rewrites|createProxyMiddleware|target)\b["']?\s*[:(=][^]{0,400}?["'`](?:https?|wss?):\/\/([\w.-]+)/g;
/** Programs that are themselves no server, and only run the code that they are given. */
const RUNTIME = /^(?:node(?:js)?|bun|deno|python|pypy|ruby|php|java|dotnet|beam\.smp|perl|dart)[\d.]*$/i;
/** Words of programs that pass a request on, and an address on another machine. */
const PASSES_ON =
  /prox[yi]|tunnel|forward|relay|ngrok|cloudflared|\b(?:ssh|autossh|socat|ncat|docker|podman|nerdctl|kubectl|nginx|caddy)\b|--remote|:\/\/(?!localhost\b|127\.|0\.0\.0\.0|\[::1?\])/i;

/** `go run` builds the code in a folder of its own. */
export const onlyRunsCode = (program: string) => RUNTIME.test(nameOf(program)) || program.includes("/go-build");

/** The folders above a project are not the server's choice of words. */
export const passesOn = (words: readonly string[], cwd: string) => PASSES_ON.test(words.join(" ").replaceAll(cwd, ""));

/** Which file a server loads cannot be told, so each counts, unless its environment has settled the variable. */
function usesRemoteDatabase(site: Site, { env, words }: ServerStart): boolean {
  const named = words.flatMap((word) => /(?:^|=)((?:[\w.-]+\/)*\.env[\w.-]*)$/.exec(word)?.[1] ?? []);
  const layers = find(site, [...SETTINGS, ...named]).flatMap((file) =>
    readSettings(nameOf(file) === ".dev.vars" ? ".env" : file, site.disk.readText(file) ?? "", "development"),
  );
  return [{ values: {} }, ...layers].some(({ values }) => {
    const variables = { ...values, ...env };
    return Object.entries(variables)
      .filter(
        ([name, value = ""]) => isDatabaseSetting(name, value) && !FOR_TESTS.test(name) && !FOR_ELSEWHERE.test(name),
      )
      .flatMap(([name, value = ""]) => parseAddress(name, expand(value, { ...variables, [name]: undefined })).hosts)
      .some((host) => isElsewhere(site, host));
  });
}

const proxies = (site: Site): boolean =>
  find(site, SERVER_CONFIGS).some((file) =>
    [...(site.disk.readText(file) ?? "").matchAll(PASSED_ON)].some(([, host]) => !isLoopback(host)),
  );

/** What on another machine a request to this server may change, as far as its settings tell. */
export function reachOfServer(start: ServerStart): "database" | "proxy" | undefined {
  const site = { cwd: start.cwd, home: start.home, disk: new Overlay(start.files, new Budget()) };
  if (usesRemoteDatabase(site, start)) return "database";
  return proxies(site) ? "proxy" : undefined;
}
