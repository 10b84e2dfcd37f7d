import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface ScriptedCall {
  readonly name: string;
  readonly args?: object;
  readonly id?: string;
  /** What the model says before it makes the call. */
  readonly say?: string;
}

/** Text, one tool call, several calls in one message, an HTTP error, or text with an abnormal stop such as `length`. */
export type Reply =
  | string
  | ScriptedCall
  | ScriptedCall[]
  | { readonly status: number }
  | { readonly text: string; readonly finish: string; readonly thinking?: string };

/** A chat completion request, as Pi sent it. */
export interface ModelRequest {
  readonly model: string;
  readonly messages: readonly { readonly role: string; readonly content: unknown }[];
  readonly tools?: readonly { readonly function: { readonly name: string } }[];
}

export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export interface Script {
  /** What the model `scripted/agent` does, one step for each request. After the last it says "done". */
  readonly script?: readonly Step[];
  /** More models, named `scripted/<key>`. Each answers every request with its step. */
  readonly models?: Readonly<Record<string, Step>>;
}

export interface Provider {
  readonly baseUrl: string;
  readonly modelIds: readonly string[];
  readonly requests: readonly ModelRequest[];
  /** What the script's own steps threw. */
  readonly errors: readonly unknown[];
  readonly close: () => void;
}

const USAGE = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };

function stream(response: ServerResponse, delta: object, finish: string): void {
  const chunks = [
    { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish }], usage: USAGE },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`);
}

/** Starts an OpenAI-compatible server on loopback. The caller closes it. */
export async function startProvider({ script = [], models = {} }: Script = {}): Promise<Provider> {
  const requests: ModelRequest[] = [];
  const errors: unknown[] = [];
  let turns = 0;
  let calls = 0;

  const toWire = ({ name, args = {}, id = `call_${++calls}` }: ScriptedCall, index: number) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  });

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = (await json(incoming)) as ModelRequest;
    requests.push(request);
    const step = request.model === "agent" ? (script[turns++] ?? "done") : models[request.model];
    const reply = typeof step === "function" ? await step(request) : step;
    if (reply === undefined) throw new Error(`No reply is scripted for the model ${request.model}.`);
    if (typeof reply === "string") stream(response, { content: reply }, "stop");
    else if ("status" in reply) response.writeHead(reply.status).end('{"error":{"message":"scripted"}}');
    else if ("finish" in reply)
      stream(response, { content: reply.text, reasoning_content: reply.thinking }, reply.finish);
    else stream(response, { content: [reply].flat()[0]?.say, tool_calls: [reply].flat().map(toWire) }, "tool_calls");
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      errors.push(error);
      response.writeHead(400).end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    modelIds: ["agent", ...Object.keys(models)],
    requests,
    errors,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
