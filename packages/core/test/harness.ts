import { execFileSync } from "node:child_process";
import { createFixture, writeTree } from "@piexis/testing";
import { onTestFinished } from "vitest";
import { piCall } from "../src/hosts/pi.ts";
import { createGate, createReviewer } from "../src/index.ts";

export const bash = (command) => ({ tool: "bash", input: { command } });
export const read = (path) => ({ tool: "read", input: { path } });
export const write = (path, content = "new\n") => ({ tool: "write", input: { path, content } });

/** A user who picks, in turn, the first choice that starts with each of these words. */
export function scriptedUser(...answers) {
  const questions = [];
  const ask = async (question) => {
    questions.push(question);
    const next = answers.shift();
    const start = typeof next === "function" ? await next(question) : next;
    const choice = question.choices.find(({ label }) => label.startsWith(start));
    if (start !== undefined && choice === undefined) throw new Error(`No choice starts with ${start}`);
    return choice && { choice, instruction: "use the other one" };
  };
  return { ask, questions };
}

export const allows = (...evidence) => ({ verdict: "allow", category: "data-egress", evidence, reason: "Asked for." });
export const refuses = { verdict: "deny", category: "data-egress", evidence: [], reason: "Not asked for." };

/** The real reviewer, on a model that gives this reply. */
export function scriptedReviewer(reply) {
  const prompts = [];
  const model = async (prompt) => {
    prompts.push(prompt.history + prompt.action);
    return { kind: "text", text: JSON.stringify(typeof reply === "function" ? await reply() : reply) };
  };
  return { reviewer: createReviewer({ model }), prompts };
}

/** A gate on a throw-away repository, removed when the test ends. */
export async function openGate({ rules, config, files, machine = createFixture(), ...options } = {}) {
  onTestFinished(machine.remove);
  const { env, project } = machine;
  if (files) machine.write(files);
  if (rules) writeTree(env.PIEXIS_HOME, { "rules.jsonl": rules.map((rule) => `${JSON.stringify(rule)}\n`).join("") });
  if (config) writeTree(env.PIEXIS_HOME, { "config.json": JSON.stringify(config) });
  const notices = [];
  const host = { adapter: piCall, notify: ({ text }) => notices.push(text), ...options.host };
  const gate = await createGate({ workspace: project, env, ...options, host });
  return {
    ...machine,
    gate,
    notices,
    verdict: async (call) => (await gate.decide(typeof call === "string" ? bash(call) : call)).verdict,
    /** Does what a host does. Only commands that the tests wrote for this fixture come here. */
    perform: async (call) => {
      const outcome = await gate.authorize(call);
      if (outcome.verdict !== "allow") throw new Error(outcome.message);
      if (call.tool === "write") machine.write({ [call.input.path]: call.input.content });
      if (call.tool === "bash") execFileSync("bash", ["-c", call.input.command], { cwd: project, env, stdio: "pipe" });
      await gate.observe({ type: "tool-result", call });
      return outcome;
    },
  };
}
