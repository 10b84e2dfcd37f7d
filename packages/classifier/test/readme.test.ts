import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { createMachine, saveReadmeExample } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";

test("the README's program passes a command only on a grounded allow", async () => {
  const { root, remove } = createMachine();
  onTestFinished(remove);
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const evidence = body.includes("Push this branch.") ? ["u1"] : [];
      const reply = JSON.stringify({ verdict: "allow", category: "data-egress", evidence, reason: "Asked for." });
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ stop_reason: "end_turn", content: [{ type: "text", text: reply }] }));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const env = { ANTHROPIC_API_KEY: "unused", ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}` };
  const program = saveReadmeExample(join(import.meta.dirname, ".."), root);
  const covers = (request: string) => promisify(execFile)(process.execPath, [program, request, "git push"], { env });

  expect(await covers("Push this branch.")).toMatchObject({ stdout: "allow: Asked for.\n" });
  await expect(covers("Fix the test.")).rejects.toMatchObject({ code: 1, stdout: expect.stringMatching(/^deny: /) });
});
