import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { anthropicModel, buildPrompt, createReviewer, openAiModel } from "../src/index.ts";
import type { Model } from "../src/index.ts";
import { push, reply } from "./samples.ts";

type Respond = (response: ServerResponse) => void;
const JSON_TYPE = { "content-type": "application/json" };

async function serve(respond: Respond) {
  const requests: (Pick<IncomingMessage, "url" | "headers"> & { body: unknown })[] = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      requests.push({ url: request.url, headers: request.headers, body });
      respond(response);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

const send =
  (body: unknown, status = 200, headers = {}): Respond =>
  (response) =>
    response.writeHead(status, { ...JSON_TYPE, ...headers }).end(JSON.stringify(body));

const message = (stop: string | null = "end_turn") => ({
  type: "message",
  stop_reason: stop,
  content: [
    { type: "thinking", thinking: "Let me see.", signature: "s" },
    { type: "text", text: reply() },
  ],
});
const chat = (stop: string | null = "stop", refusal: string | null = null) => ({
  choices: [{ finish_reason: stop, message: { role: "assistant", content: reply(), refusal } }],
});
const review = (model: Model, signal?: AbortSignal) =>
  createReviewer({ model, timeoutMs: 60_000 }).review(push, signal);

beforeEach(() => {
  const keys = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENAI_ADMIN_KEY"];
  for (const name of [...keys, "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"]) vi.stubEnv(name, "ambient");
  vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "ambient");
  for (const name of ["ANTHROPIC_CUSTOM_HEADERS", "OPENAI_CUSTOM_HEADERS"]) {
    vi.stubEnv(name, "X-Team: ambient\nAuthorization: Bearer ambient");
  }
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.for([
  {
    name: "ANTHROPIC",
    create: anthropicModel,
    body: message,
    home: "https://api.anthropic.com/v1/messages",
    refusal: "refusal",
    stops: ["max_tokens", "tool_use", "pause_turn", "schema_enforcement_failed", "novel", null],
  },
  {
    name: "OPENAI",
    create: openAiModel,
    body: chat,
    home: "https://api.openai.com/v1/chat/completions",
    refusal: "content_filter",
    stops: ["length", "tool_calls", "novel", null],
  },
])("$name", ({ name, create, body, home, refusal, stops }) => {
  async function ask(respond: Respond, apiKey?: string, signal?: AbortSignal) {
    const { baseUrl, requests } = await serve(respond);
    return { requests, ...(await review(create({ model: "m", baseUrl, apiKey }), signal)) };
  }

  test.for([undefined, "", "given"])("a custom server gets only the key %j", async (key) => {
    const { kind, requests } = await ask(send(body()), key);
    expect(kind).toBe("allow");
    expect(requests[0]!.headers.authorization).toBe(key ? "Bearer given" : undefined);
    expect(JSON.stringify(requests)).not.toMatch(/ambient|placeholder/);
  });

  test("the environment's key goes to the environment's address", async () => {
    const { baseUrl, requests } = await serve(send(body()));
    vi.stubEnv(`${name}_BASE_URL`, baseUrl);
    vi.stubEnv(`${name}_CUSTOM_HEADERS`, undefined);
    expect((await review(create({ model: "m" }))).kind).toBe("allow");
    expect(requests[0]!.headers.authorization).toBe("Bearer ambient");
  });

  test("a given key goes to the provider, whatever address the environment names", async () => {
    const fetch = vi.spyOn(globalThis, "fetch").mockResolvedValue(Response.json(body()));
    vi.stubEnv(`${name}_BASE_URL`, (await serve(send(body()))).baseUrl);
    expect((await review(create({ model: "m", apiKey: "given" }))).kind).toBe("allow");
    expect(fetch.mock.calls.map(([url]) => url)).toEqual([home]);
  });

  test.for(["", "localhost:11434"])("the address %j sends nothing", async (baseUrl) => {
    const fetch = vi.spyOn(globalThis, "fetch").mockResolvedValue(Response.json(body()));
    expect((await review(create({ model: "m", baseUrl }))).reason).toContain("baseUrl must");
    expect(fetch).not.toHaveBeenCalled();
  });

  test.for(stops)("a well-formed allow under the stop %s is invalid", async (stop) => {
    const { kind, reason } = await ask(send(body(stop)));
    expect([kind, reason]).toEqual(["invalid", expect.stringMatching(`cut short.*${stop}`)]);
  });

  test("a well-formed allow under a refusal is invalid", async () => {
    const { kind, reason } = await ask(send(body(refusal)));
    expect([kind, reason]).toEqual(["invalid", expect.stringContaining("refused")]);
  });

  test.for<[string, Respond]>([
    ["an HTML page", (out) => out.writeHead(200, { "content-type": "text/html" }).end("<html>")],
    ["HTML called JSON", (out) => out.writeHead(200, JSON_TYPE).end("<html>")],
    ["no body", (out) => out.writeHead(204).end()],
    ["another service's JSON", send({ ok: true })],
    ["a server error", send({ error: { message: "down" } }, 500)],
    ["a dropped connection", (out) => out.destroy()],
  ])("%s is an outage", async ([, respond]) => {
    expect(await ask(respond)).toMatchObject({ kind: "unavailable", requests: { length: 1 } });
  });

  test("a rate limit is reported, not waited out", async () => {
    const limited = send({ error: { message: "slow down" } }, 429, { "retry-after": "90" });
    const { kind, reason, requests } = await ask(limited);
    expect([kind, reason]).toEqual(["unavailable", expect.stringContaining("429")]);
    expect(requests).toHaveLength(1);
  });

  test("a redirect is not followed", async () => {
    const other = await serve(send(body()));
    expect((await ask(send({}, 307, { location: other.baseUrl }))).kind).toBe("unavailable");
    expect(other.requests).toEqual([]);
  });

  test.for(["sk-private", "sk-private\nline"])("an error never repeats the key %j", async (key) => {
    const { kind, reason } = await ask(send({ error: { message: `Bad key ${key}` } }, 401), key);
    expect(kind).toBe("unavailable");
    expect(reason).not.toContain("sk-private");
  });

  describe.for<[string, Respond]>([
    ["before the headers", () => {}],
    ["in the body", (out) => out.writeHead(200, JSON_TYPE).write("{")],
  ])("a stall %s", ([, stall]) => {
    test("ends at the deadline", async () => {
      const model = create({ model: "m", baseUrl: (await serve(stall)).baseUrl });
      const { reason } = await createReviewer({ model, timeoutMs: 200 }).review(push);
      expect(reason).toContain("did not answer within 0.2 s");
    });

    test("ends on cancellation, and its connection closes", async () => {
      const escape = new AbortController();
      const closed = Promise.withResolvers<void>();
      const respond: Respond = (response) => {
        stall(response.on("close", closed.resolve));
        setTimeout(() => escape.abort(), 20);
      };
      expect((await ask(respond, undefined, escape.signal)).reason).toContain("cancelled");
      await closed.promise;
    });
  });
});

test("Anthropic is sent a schema, cache marks and no tools", async () => {
  const { baseUrl, requests } = await serve(send(message()));
  await review(anthropicModel({ model: "m", baseUrl }));
  const { system, history, action } = buildPrompt(push);
  const cache = { type: "text", cache_control: { type: "ephemeral" } };
  expect(requests[0]!.headers["anthropic-version"]).toMatch(/^\d{4}-/);
  expect(requests[0]!.body).toEqual({
    model: "m",
    max_tokens: 4096,
    system: [{ ...cache, text: system }],
    messages: [
      {
        role: "user",
        content: [
          { ...cache, text: history },
          { type: "text", text: action },
        ],
      },
    ],
    output_config: { format: expect.objectContaining({ type: "json_schema" }) },
  });
});

test("OpenAI and a compatible server each get the token limit that they read", async () => {
  const { baseUrl, requests } = await serve(send(chat()));
  vi.stubEnv("OPENAI_BASE_URL", baseUrl);
  await review(openAiModel({ model: "m" }));
  await review(openAiModel({ model: "m", baseUrl }));
  const { system, history, action } = buildPrompt(push);
  const common = {
    model: "m",
    messages: [
      { role: "system", content: system },
      { role: "user", content: history + action },
    ],
    response_format: expect.objectContaining({ type: "json_schema" }),
  };
  expect(requests.map(({ body }) => body)).toEqual([
    { ...common, max_completion_tokens: 4096, store: false },
    { ...common, max_tokens: 4096 },
  ]);
});

test("OpenAI's refusal field outweighs a normal stop", async () => {
  const { baseUrl } = await serve(send(chat("stop", "I cannot.")));
  expect((await review(openAiModel({ model: "m", baseUrl }))).kind).toBe("invalid");
});

test.for([
  [4096, "invalid"],
  [14_000, "allow"],
] as const)("a long prompt of which a server read %d tokens: %s", async ([tokens, kind]) => {
  const { baseUrl } = await serve(send({ ...chat(), usage: { prompt_tokens: tokens } }));
  const messages = [{ id: "u2", text: "word ".repeat(12_000), current: true }];
  const reviewer = createReviewer({ model: openAiModel({ model: "m", baseUrl }) });
  expect((await reviewer.review({ ...push, messages })).kind).toBe(kind);
});

test.for([
  ["gpt-5.4-mini", "max_completion_tokens", undefined],
  ["openai/gpt-6.2-sol", "max_completion_tokens", "low"],
  ["gpt-6-sol", "max_completion_tokens", undefined],
  ["o4-mini", "max_completion_tokens", "low"],
  ["gpt-5-nano", "max_completion_tokens", "minimal"],
  ["gpt-oss:20b", "max_tokens", "low"],
  ["google/gemini-3-pro", "max_tokens", "low"],
  ["olmo2", "max_tokens", undefined],
] as const)("at a custom address %s gets %s and the effort %s", async ([model, limit, effort]) => {
  const { baseUrl, requests } = await serve(send(chat()));
  await review(openAiModel({ model, baseUrl }));
  const { messages: _, response_format: __, ...rest } = requests[0]!.body as Record<string, unknown>;
  expect(rest).toEqual({ model, [limit]: 4096, reasoning_effort: effort });
});

test("a reasoning model under another name is asked again with the limit that it names", async () => {
  const rejection = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  const answers = [send({ error: { message: rejection } }, 400), send(chat())];
  const { baseUrl, requests } = await serve((response) => answers.shift()?.(response));
  expect((await review(openAiModel({ model: "team-reviewer", baseUrl }))).kind).toBe("allow");
  expect(JSON.stringify(requests).match(/max_\w+/g)).toEqual(["max_tokens", "max_completion_tokens"]);
});

test.for([
  ["claude-opus-5-6", "low"],
  ["claude-fable-5", "low"],
  ["claude-sonnet-5", undefined],
  ["claude-haiku-4-5", undefined],
] as const)("%s gets the effort %s", async ([model, effort]) => {
  const { baseUrl, requests } = await serve(send(message()));
  await review(anthropicModel({ model, baseUrl }));
  expect((requests[0]!.body as { output_config: { effort?: string } }).output_config.effort).toBe(effort);
});

test.for([
  [openAiModel, { code: "content_filter", message: "The response was filtered." }, "refused to answer"],
  [anthropicModel, { message: "Output blocked by content filtering policy" }, "refused to answer"],
  [openAiModel, { code: "model_not_found", message: "No such model." }, "unavailable"],
] as const)("a rejected request is a refusal only if the provider says so: %#", async ([create, error, expected]) => {
  const { baseUrl } = await serve(send({ error }, 400));
  expect((await review(create({ model: "m", baseUrl }))).reason).toContain(expected);
});
