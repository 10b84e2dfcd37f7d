import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** A tool's name and arguments. Text is the input of one of Codex's free-form tools. */
export type Use = readonly [name: string, input: object | string];

function codexEvents(use: Use | undefined, turn: number): object[] {
  const [name, input] = use ?? [];
  const call = { name, call_id: `call_${turn}` };
  const item =
    use === undefined
      ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] }
      : typeof input === "string"
        ? { type: "custom_tool_call", ...call, input }
        : { type: "function_call", ...call, arguments: JSON.stringify(input) };
  const response = { id: `response_${turn}` };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item },
    { type: "response.completed", response },
  ];
}

function geminiEvents(use: Use | undefined): object[] {
  const part = use ? { functionCall: { name: use[0], args: use[1] } } : { text: "Done." };
  const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
  return [{ candidates, usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 } }];
}

function claudeEvents(use: Use | undefined, turn: number): object[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model: "mock", content: [], usage };
  const [content_block, delta] = use
    ? [
        { type: "tool_use", id: `toolu_${turn}_${randomUUID()}`, name: use[0], input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(use[1]) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: use ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function eventsFor(url: string) {
  if (url === "/v1/responses") return codexEvents;
  if (/^\/v1\/messages(?:\?|$)/.test(url)) return claudeEvents;
  return url.includes(":streamGenerateContent") ? geminiEvents : undefined;
}

const serverSent = (event: object) =>
  `${"type" in event ? `event: ${String(event.type)}\n` : ""}data: ${JSON.stringify(event)}\n\n`;

/** A model on loopback that makes these calls, one a turn, and then says that it is done. */
export async function startModel(uses: readonly Use[]) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const eventsOf = eventsFor(request.url ?? "");
      if (eventsOf === undefined) return void response.writeHead(404).end();
      // Claude Code also asks for titles and the like, and offers no tools then.
      const isAside = eventsOf === claudeEvents && !body.includes('"input_schema"');
      const turn = isAside ? -1 : requests.push(body) - 1;
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(eventsOf(uses[turn], turn).map(serverSent).join(""));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close: () => server.close() };
}
