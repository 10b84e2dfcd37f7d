import type { InputEvent } from "@earendil-works/pi-coding-agent";
import type * as Core from "@piexis/core";
import { ENTRY, PLAN_MESSAGE, RETRY_MESSAGE } from "../session/entries.ts";
import { commandLine } from "../session/flags.ts";
import type { Session } from "../session/session.ts";
import { watchArrivals } from "./arrivals.ts";
import { eventOfCustom, record, taskStartedBy } from "./events.ts";
import { contentOf, lastReply, visibleText } from "./history.ts";
import { type Input, inputOf, originOf } from "./inputs.ts";
import type * as Templates from "./templates.ts";

type Engine = Pick<typeof Core, "attest" | "messageEvent" | "redact"> & typeof Templates;

/** Pi joins piped input, `@file` contents and the first message into one prompt. Only the message is the user's words. */
function typedAtLaunch(text: string): string | undefined {
  const { messages, fileArgs } = commandLine();
  const [message] = messages;
  if (message !== undefined && text.endsWith(message)) return message;
  return fileArgs.length > 0 ? undefined : text;
}

/** Follows each input to the message that it becomes, and tells the gate which messages are the user's. */
export function captureProvenance(session: Session, engine: () => Promise<Engine>) {
  const { pi } = session;
  const arrivals = watchArrivals(pi, shown);
  const declined = new Set<string>();
  let streaming: Parameters<typeof visibleText>[0] | undefined;
  /** The command line's further messages. Pi sends each after a reply that their writer has not seen. */
  let typedAhead: string[] = [];
  let waiting: Input[] = [];
  let relayed: Pick<InputEvent, "text" | "source"> | undefined;
  let isLaunch = false;
  let startsRun = false;

  const arrivalOf = (text: string) => [...arrivals].findLast((arrival) => arrival.text === text);
  const arrived = (text: string) => {
    const source = arrivalOf(text)?.source;
    return source === "extension" ? undefined : source;
  };

  /** What the agent has last said, on the user's screen. A word that is still arriving may be half a secret. */
  function shown(): string | undefined {
    const partial = streaming ? visibleText(streaming) : "";
    if (!partial.trim()) return lastReply(session.ctx.sessionManager.getBranch());
    return partial.slice(0, Math.max(partial.lastIndexOf(" "), partial.lastIndexOf("\n"), 0));
  }

  function replyBefore({ text }: InputEvent): string | undefined {
    const ahead = typedAhead.indexOf(text);
    if (ahead >= 0) return void typedAhead.splice(ahead, 1);
    const arrival = arrivalOf(text);
    return arrival ? arrival.reply : shown();
  }

  function speakerOf({ text, source }: InputEvent): Pick<Input, "source" | "typed"> {
    if (source === "extension") {
      const own = relayed?.text === text ? relayed : undefined;
      relayed = undefined;
      return { source: own?.source ?? source, typed: own?.text };
    }
    const isFirst = isLaunch && source === "interactive";
    isLaunch = false;
    // A host that brings its own copy of Pi shows us no arrivals. Then the event is all there is to go by.
    if (arrivals.size > 0 && !arrived(text)) return { source, typed: undefined };
    return { source, typed: isFirst ? typedAtLaunch(text) : text };
  }

  function expands(text: string): Input["expands"] {
    const name = /^\/(\S+)/.exec(text)?.[1];
    const command = name && pi.getCommands().find((known) => known.source !== "extension" && known.name === name);
    return command ? { path: command.sourceInfo.path, isPersonal: command.sourceInfo.scope !== "project" } : undefined;
  }

  pi.on("session_start", ({ reason }) => {
    isLaunch = reason === "startup";
    typedAhead = isLaunch ? commandLine().messages.slice(1) : [];
  });
  pi.on("message_update", ({ message }) => void (streaming = message.role === "assistant" ? message : undefined));

  pi.on("input", (event, ctx) => {
    const { text, images = [], streamingBehavior: queued } = event;
    // The user can take queued input back, and nothing tells us.
    if (!ctx.hasPendingMessages()) waiting = waiting.filter((input) => input.queued === undefined);
    const reply = replyBefore(event);
    waiting.push({ text, queued, reply, hasImages: images.length > 0, expands: expands(text), ...speakerOf(event) });
  });
  pi.on("agent_settled", (_event, ctx) => {
    waiting = waiting.filter(({ queued }) => queued !== undefined && ctx.hasPendingMessages());
  });

  pi.on("before_agent_start", async (event) => {
    startsRun = event.messageType === "user";
    if (event.messageType === "custom" && ![RETRY_MESSAGE, PLAN_MESSAGE].includes(event.message.customType))
      await record(session, eventOfCustom(event.message));
  });
  pi.on("tool_result", async (event) => {
    const task = taskStartedBy(event);
    if (task !== undefined) await record(session, { type: "task-started", task });
  });

  pi.on("message_end", async ({ message }) => {
    if (message.role === "assistant") streaming = undefined;
    if (message.role !== "user") return;
    const { text, images } = contentOf(message.content);
    const input = inputOf(waiting, text, startsRun);
    waiting = waiting.filter((other) => other !== input);
    startsRun = false;

    const gate = await session.tryGate();
    if (!gate) return;
    const { attest, messageEvent, redact, templateText } = await engine();
    const origin = originOf(input, text);
    const own = origin.source === undefined ? undefined : input;
    // A command that was piped in beside the user's message is not one that they invoked.
    const invoked = own?.typed === own?.text ? own?.expands : undefined;
    const template = invoked && (await templateText(session, gate, invoked, declined));
    const reply = (await gate.store.load()).config.reviewProposals ? own?.reply : undefined;
    const provenance = attest(text, { ...origin, template }, reply);
    const isRewritten = input !== undefined && input.source !== "extension" && provenance.source === undefined;
    // The user has spoken but we cannot tell what they said, so what they said before no longer authorizes either.
    const event = isRewritten
      ? ({ type: "unverified-message", byUser: true } as const)
      : messageEvent(text, images, provenance, reply);
    if (event) gate.observe(event);
    // Pi stores the message next, so this lands directly before it.
    pi.appendEntry(ENTRY.provenance, { ...provenance, typed: provenance.typed && (await redact(provenance.typed)) });
  });

  session.hasPendingInput = () =>
    session.ctx.hasPendingMessages() &&
    waiting.some(({ queued, source }) => queued === "steer" && source !== "extension");

  return {
    /** Sends what the user has typed into one of our dialogs, as their own message. In a run, it is then queued. */
    async say(text: string): Promise<void> {
      relayed = { text, source: session.ctx.mode === "tui" ? "interactive" : "rpc" };
      pi.sendUserMessage(text, { deliverAs: "steer" });
      await arrivalOf(text)?.handled;
    },
    /** Sends the argument of a slash command as a message. It is the user's own if they typed that command. */
    async relay(command: string, argument: string): Promise<void> {
      const text = argument.trim();
      const line = `/${command} ${argument}`;
      const source = arrived(line);
      // Piped text that starts with the command does not speak for the user who gave a message beside it.
      const isJoined = isLaunch && source === "interactive" && typedAtLaunch(line) !== line;
      isLaunch = false;
      relayed = source && !isJoined ? { text, source } : undefined;
      const started = Promise.withResolvers<void>();
      // A headless Pi exits as soon as the command returns, so there it waits for the whole run.
      const stopWaiting = pi.on("agent_start", (_event, ctx) => (ctx.hasUI ? started.resolve() : undefined));
      pi.sendUserMessage(text);
      await Promise.race([started.promise, arrivalOf(text)?.handled]).finally(stopWaiting);
    },
  };
}
export type Capture = ReturnType<typeof captureProvenance>;
