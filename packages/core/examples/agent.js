// A small coding agent behind Piexis. Run it in a project: node agent.js MODEL "what to do"
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { createGate, createReviewer, findWorkspace, openAiModel, printable } from "@piexis/core";
import OpenAI from "openai";

const [model, request] = process.argv.slice(2);
if (!model || !request) throw new Error('Usage: node agent.js MODEL "what to do"');

const terminal = createInterface({ input: process.stdin });
const typed = terminal[Symbol.asyncIterator]();
/** @type {import("@piexis/core").Ask} */
const ask = async ({ call, decision, choices, dangerous }) => {
  console.log(`${dangerous ? "DANGER: " : ""}${decision.reason}\n  ${printable(JSON.stringify(call.input))}`);
  const offered = choices.filter(({ kind }) => kind !== "deny-and-instruct");
  for (const [index, { label }] of offered.entries()) console.log(`${index + 1}. ${label}`);
  const choice = offered[Number((await typed.next()).value) - 1];
  return choice && { choice }; // Any other answer denies the call.
};
const reviewer = createReviewer({ model: openAiModel({ model }) });
const gate = await createGate({ workspace: findWorkspace(process.cwd()), ask, reviewer });

/** @param {string} json */
async function bash(json) {
  const { command } = JSON.parse(json);
  const call = { tool: "bash", input: { command }, cwd: process.cwd() };
  const { outcome, result, report } = await gate.run(call, () => {
    const { status, stdout, stderr } = spawnSync("bash", ["-c", command], { encoding: "utf8" });
    const output = `${stdout}${stderr}Exit code ${status}`;
    if (status !== 0) throw new Error(output); // Only so does the gate know that it failed.
    return output;
  });
  return outcome.verdict === "deny" ? outcome.message : [result, report].join("\n").trim();
}

const openai = new OpenAI();
const parameters = { type: "object", properties: { command: { type: "string" } }, required: ["command"] };
/** @type {OpenAI.ChatCompletionTool[]} */
const tools = [{ type: "function", function: { name: "bash", description: "Runs a command", parameters } }];
/** @type {OpenAI.ChatCompletionMessageParam[]} */
const messages = [{ role: "user", content: request }];
gate.observe({ type: "user-message", text: request }); // Only the user's own words can authorize a call.

while (!gate.state.denials.stopped) {
  const message = (await openai.chat.completions.create({ model, messages, tools })).choices[0]?.message;
  if (message?.content) console.log(message.content.split("\n").map(printable).join("\n"));
  if (!message?.tool_calls?.length) break;
  messages.push(message);
  for (const use of message.tool_calls) {
    const isBash = use.type === "function" && use.function.name === "bash";
    const content = isBash ? await bash(use.function.arguments).catch(String) : "There is no such tool.";
    messages.push({ role: "tool", tool_call_id: use.id, content });
  }
}
if (gate.state.denials.stopped) console.log("Stopped: too many calls were denied.");
terminal.close();
