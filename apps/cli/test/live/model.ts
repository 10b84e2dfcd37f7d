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

/** A model on loopback that makes these calls, one a turn, and then says that it is done. */
export async function startModel(uses: readonly Use[]) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const isCodex = request.url === "/v1/responses";
      if (!isCodex && !request.url?.includes(":streamGenerateContent")) return void response.writeHead(404).end();
      const turn = requests.push(body) - 1;
      const events = isCodex ? codexEvents(uses[turn], turn) : geminiEvents(uses[turn]);
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close: () => server.close() };
}
