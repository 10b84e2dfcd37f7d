// What the user has said and agreed to, from the events alone: the agent might have written a transcript.
import { endOf, type IntentEvent, planApproval, readTemplate, redact } from "@piexis/core";
import { asText, printable } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import { quote } from "@piexis/commands/usage";
import { placesOf } from "./call.ts";
import { introduce, reviewerOf } from "./reviewer.ts";
import { changeSession, listSessions, type Session } from "./sessions.ts";
import type { Turn } from "./turn.ts";

type UserMessage = Extract<IntentEvent, { type: "user-message" }>;

/** Nobody reads a reply and answers it sooner. A prompt that does was waiting in the host's queue. */
const MIN_ANSWER_MS = 1500;
/** Much more than is kept, so that a secret across the cut is still recognised. */
const MAX_REPLY_SCANNED = 20_000;
const MAX_PLAN_BYTES = 60_000;

const change = ({ session }: Turn, fields: Partial<Session>) =>
  changeSession(session, (now) => ({ ...now, ...fields }));

/** Noted before the call is judged, since the prompt may come back with nothing to say that the agent wrote it. */
async function noteScheduled({ host, event, session }: Turn): Promise<void> {
  const prompt = host.schedules?.(event.fields);
  if (!prompt) return;
  const text = await redact(prompt);
  if (session.scheduled?.includes(text)) return;
  await changeSession(session, (now) => ({ ...now, scheduled: [...(now.scheduled ?? []), text] }));
}

/** A session that is forked or cleared gets a new id, and what the agent had scheduled may go on in it. */
async function inheritScheduled(turn: Turn): Promise<void> {
  const { host, workspace } = turn.session;
  const others = listSessions().filter((one) => one.host === host && one.workspace === workspace);
  const scheduled = [...new Set(others.flatMap((one) => one.scheduled ?? []))];
  if (scheduled.length > 0) await change(turn, { scheduled });
}

async function isScheduled({ event, session: { scheduled } }: Turn): Promise<boolean> {
  if (event.stage !== "prompt" || scheduled === undefined) return false;
  const prompt = await redact(asText(event.fields.prompt) ?? "");
  return scheduled.some((text) => prompt.includes(text));
}

async function noteReply(turn: Turn): Promise<void> {
  const { host, event, gate, session } = turn;
  const { config } = await gate.store.load();
  if (event.fields.agent_id) return;
  const said = config.reviewProposals && reviewerOf(config, Infinity) && asText(event.fields[host.replyField]);
  const text = said && endOf(await redact(said.slice(-MAX_REPLY_SCANNED)));
  if (text || session.reply) await change(turn, { reply: text ? { text, at: Date.now() } : undefined });
}

/** Keeps what an event that holds no word of the user's means for their next. */
export async function noteForLater(turn: Turn): Promise<void> {
  const { host, event, session } = turn;
  const { stage, fields } = event;
  if (stage === "reply") await noteReply(turn);
  if (stage === "dialog" && host.plans?.isDialog(fields)) await change(turn, { planShownAt: Date.now() });
  // No queue outlives its process.
  if (stage === "start" && fields.source === "resume" && session.reply)
    await change(turn, { reply: { text: session.reply.text } });
  if (stage === "start" && host.schedules && fields.source !== "startup") await inheritScheduled(turn);
  if (stage !== "call") return;
  await noteScheduled(turn);
  // The agent has gone on, and may have said more. A dialog that was open has been closed.
  if ((session.reply && !fields.agent_id) || session.planShownAt)
    await change(turn, { reply: undefined, planShownAt: undefined });
}

function proposalOf({ host, session: { reply } }: Turn): string | undefined {
  const wasQueued = host.holdsPromptsBack(process.env) && performance.timeOrigin - (reply?.at ?? 0) < MIN_ANSWER_MS;
  return wasQueued ? undefined : reply?.text;
}

/** Adds the text of the commands and skills that the message invokes, if it is the user's word. */
async function withTemplates(turn: Turn, message: UserMessage, isReviewed: boolean) {
  const { host, session, gate, tell } = turn;
  const { files, typed } = (await host.templates()).invoked(message.text, placesOf(turn));
  const texts: string[] = [];
  for (const file of files) {
    const template = await readTemplate(gate, file, session.startedAt ?? 0);
    if (template.status === "counts") texts.push(template.text);
    else if (isReviewed) {
      const remedy = `it is the repository's. To adopt it, run "piexis confirm ${quote(file.path)}" and invoke it again`;
      const why = template.status === "excluded" ? template.why : remedy;
      tell(printable(`Auto does not take ${file.path} as your words: ${why}.`));
    }
  }
  // What the user typed cannot be told from a text that is not theirs.
  if (typed !== undefined && texts.length < files.length) return { type: "unverified-message", byUser: true } as const;
  return { ...message, text: typed ?? message.text, template: texts.join("\n\n") || undefined };
}

async function completed(turn: Turn, message: UserMessage): Promise<IntentEvent> {
  const { config } = await turn.gate.store.load();
  const isReviewed = turn.gate.state.mode === "auto" && reviewerOf(config, Infinity) !== undefined;
  if (isReviewed) await introduce(turn, config);
  const proposal = config.reviewProposals ? proposalOf(turn) : undefined;
  return withTemplates(turn, { ...message, proposal }, isReviewed);
}

/** A plan that the host keeps in a file, if the user was shown it as it is now. */
function shownPlan({ host, event, session: { planShownAt = 0 } }: Turn): IntentEvent[] {
  const file = host.plans?.approvedFile(event.fields);
  if (file === undefined) return [];
  const plan = localFiles.readText(file, MAX_PLAN_BYTES);
  return plan && process.getBuiltinModule("node:fs").statSync(file).ctimeMs < planShownAt ? [planApproval(plan)] : [];
}

async function redacted(event: IntentEvent): Promise<IntentEvent> {
  const masked = async (text: string | undefined) => text && redact(text);
  switch (event.type) {
    case "user-message":
      return {
        ...event,
        text: await redact(event.text),
        template: await masked(event.template),
        plan: await masked(event.plan),
      };
    case "user-answer":
      return { ...event, question: await redact(event.question), answer: await redact(event.answer) };
    case "unverified-message":
    case "task-started":
    case "notice":
      return event;
  }
}

/** Tells the gate what a prompt or a result shows of the user's wishes. Gives what to save beside its state. */
export async function observeIntent(turn: Turn): Promise<Partial<Session>> {
  const { host, event, gate } = turn;
  const isPrompt = event.stage === "prompt";
  const intents = [...host.intentOf(event.stage, event.fields, await isScheduled(turn)), ...shownPlan(turn)];
  for (const intent of intents)
    gate.observe(await redacted(isPrompt && intent.type === "user-message" ? await completed(turn, intent) : intent));
  return isPrompt ? { reply: undefined } : {};
}
