import { asText, fieldsOf, messageOf } from "@piexis/shared";
import type { Completion, ModelOptions } from "../model.ts";
import { meansRefusal } from "../refusal.ts";

/** The reply is short, but reasoning counts towards this too. */
export const MAX_OUTPUT_TOKENS = 4096;

/** For the import of an SDK, which is an optional peer. A bundler, too, accepts its absence if there is a `catch`. */
export const needs =
  (sdk: string) =>
  (cause: unknown): never => {
    const isMissing = asText(fieldsOf(cause).code)?.endsWith("MODULE_NOT_FOUND");
    const fault = isMissing ? "is not installed" : `cannot be loaded (${messageOf(cause)})`;
    throw new Error(`its model needs the package ${sdk}, which ${fault}. Run \`npm install ${sdk}\`.`, { cause });
  };

/**
 * Settings that both SDKs take. Key and address come from one source, the caller or the
 * environment, so that neither's key reaches the other's server.
 */
export function clientOptions(options: ModelOptions, providerUrl: string) {
  const { apiKey, baseUrl } = options;
  // A retry would wait out Retry-After and report a rate limit as a timeout. The SDKs' logs
  // would put the prompt on stdout, where a hook writes its answer.
  const common = { maxRetries: 0, logLevel: "off" } as const;
  if (apiKey === undefined && baseUrl === undefined) return common;

  // The SDKs read an empty address as their provider's, which is not where the caller meant.
  if (baseUrl !== undefined && !/^https?:\/\/./i.test(baseUrl)) {
    throw new Error("baseUrl must start with http:// or https://.");
  }
  return {
    ...common,
    // Without a key the SDKs go looking for one. The placeholder is never sent.
    apiKey: apiKey || "piexis-placeholder",
    baseURL: baseUrl ?? providerUrl,
    fetch: fetchWithOnly(apiKey),
  };
}

// The SDKs add headers from the environment whatever options they get, so ours replace them all.
function fetchWithOnly(apiKey: string | undefined): typeof fetch {
  return (url, init) => {
    const headers = new Headers({ accept: "application/json", "content-type": "application/json" });
    const version = new Headers(init?.headers).get("anthropic-version");
    if (version) headers.set("anthropic-version", version);
    if (apiKey) headers.set("authorization", `Bearer ${apiKey}`);
    return fetch(url, { ...init, headers, redirect: "error" });
  };
}

/** The agent reads this, and both servers and header errors can repeat the key. */
export function failure(error: unknown, key: string | null | undefined): Completion {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const detail = root === error ? messageOf(error) : `${messageOf(error)} (${messageOf(root)})`;
  const secret = key?.trim();
  const { status, code } = fieldsOf(error);
  const isRefusal = (status === 400 || status === 403) && [asText(code), detail].some(meansRefusal);
  return { kind: isRefusal ? "refused" : "failed", detail: secret ? detail.replaceAll(secret, "[key]") : detail };
}

/** Such as a proxy's sign-in page, which the SDKs return as if it were a reply. */
export const NOT_A_REPLY: Completion = {
  kind: "failed",
  detail: "the server's answer was not a model's reply. Check its address.",
};
