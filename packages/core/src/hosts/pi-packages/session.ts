// Tools for the work around the work: lists, questions, subagents and background processes.
import { argumentOf } from "../../calls/call.ts";
import { always, type Package, unknown } from "./uses.ts";

/** As of 2.11.0. */
export const rpiv: readonly Package[] = [
  {
    sources: ["npm:@juicesharp/rpiv-todo"],
    tools: {
      todo: [
        {
          when: { action: "create update list get delete clear" },
          takes:
            "id subject description activeForm status blockedBy addBlockedBy removeBlockedBy owner metadata includeDeleted",
        },
      ],
    },
  },
  { sources: ["npm:@juicesharp/rpiv-ask-user-question"], tools: { ask_user_question: [{ takes: "questions" }] } },
  // It shows the conversation to a model that the user has chosen, and gives that model no tools.
  { sources: ["npm:@juicesharp/rpiv-advisor"], tools: { advisor: [{}] } },
];

const stopsOwn = always({ kind: "process", target: "own" });
// A child in the foreground loads none of the user's extensions, and an agent's file can say so of any child.
const starts = unknown("starts a subagent, whose own calls may not be checked");

/** As of 0.88.1. */
export const subagents: Package = {
  sources: ["npm:pi-subagents", "git:github.com/nicobailon/pi-subagents"],
  tools: {
    subagent: [
      {
        when: { action: "list get models guide status children.list" },
        takes:
          "agent id options.agentScope options.capabilities options.topic options.view options.lines options.index",
      },
      { when: { action: "stop interrupt" }, takes: "id options.index", does: [stopsOwn] },
      { when: { action: "- resume" }, does: [starts] },
    ],
    subagent_launch: [{ does: [starts] }],
    subagent_supervisor: [{ when: { action: "list pending status" } }],
    contact_supervisor: [{ takes: "reason message interview" }],
    subagents_enable: [{}],
    bg_wait: [{ takes: "id all nonBlocking timeoutMs stopOnAttention" }],
  },
};

/** As of 0.12.0. */
export const processes: Package = {
  sources: ["npm:@aliou/pi-processes", "git:github.com/aliou/pi-processes"],
  tools: {
    process: [
      {
        when: { action: "start" },
        takes: "name command cwd notify",
        makes: (call) => ({
          call: {
            tool: "bash",
            input: { command: argumentOf(call, "command"), cwd: argumentOf(call, "cwd") },
            // Its shell is a setting, and its `write` types into a command.
            about: { kind: "built-in", shell: ["bash", "zsh"], openInput: true },
          },
        }),
      },
      {
        when: { action: "list output update clear" },
        takes: "id name limit sortBy statuses stream tailLines pattern mode watches",
      },
      { when: { action: "stop" }, takes: "id", does: [stopsOwn] },
    ],
  },
};
