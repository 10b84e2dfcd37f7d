import { type Gate, type Judge, redact } from "@piexis/core";
import { messageOf, shorten } from "@piexis/shared";
import { type Channel, type Env, markOf, openChannel, PARENT, PARENT_TOKEN } from "../channel/channel.ts";
import { type Admission, serve } from "../channel/serve.ts";
import { worktreeOf } from "../git/worktree.ts";
import { note } from "../journal.ts";
import type { Task } from "../records.ts";
import { type Assignment, promptOf } from "../request.ts";
import { type Launch, runWorker } from "./launch.ts";

export type Ending = Pick<Task, "status" | "why">;

/** How workers are started. */
export interface WorkerOptions {
  readonly gate: Gate;
  readonly pi: Launch["pi"];
  /** The environment of the parent's shell. */
  readonly env: Env;
}

/** One task's worker, from before it starts until it has gone. */
export interface Worker {
  readonly channel: Channel;
  readonly judge: Judge;
  /** Never rejects. After `stop` it starts nothing. */
  work(): Promise<Ending>;
  /** From this moment the worker can start nothing. */
  stop(ending: Ending): void;
  readonly stopping: AbortSignal;
}

// Text is cut after it is masked, since half of a secret is not recognised.
const MAX_COMMAND_LENGTH = 2000;
const MAX_SAID = 20_000;
const MAX_FAILURE = 1000;

/** With these, the worker's Git would act on the user's checkout. */
const POINTS_AT_CHECKOUT = /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)|OLDPWD)$/;

function admission(judge: Judge, folder: string, stop: Worker["stop"]): Admission {
  return {
    judge,
    async onStart(call) {
      if (call.tool !== "bash") return;
      const { command } = call.input as { command: string };
      note(folder, { type: "command", text: shorten(await judge.mask(command, call), MAX_COMMAND_LENGTH) });
    },
    onEnd(_call, code) {
      if (code !== undefined) note(folder, { type: "exit", code });
    },
    async onDenial(call, { reason, stopped }) {
      const text = await judge.mask(reason, call);
      if (stopped) stop({ status: "stopped", why: `too many of its calls were denied. The last: ${text}` });
      note(folder, { type: "denial", text });
    },
    onFault: (fault) =>
      stop({ status: "failed", why: `The worker sent a message that its gate could not take: ${fault}` }),
  };
}

/** A cause is masked, and one that is too long loses its middle: an error comes first in some output, and last in other. */
async function storable({ status, why }: Ending): Promise<Ending> {
  if (why === undefined) return { status };
  const text = await redact(why);
  const half = MAX_FAILURE / 2;
  return { status, why: text.length <= MAX_FAILURE ? text : shorten(text, half) + text.slice(-half).toWellFormed() };
}

/** Binds a worker to the request that is current now, however long it then waits in the queue. */
export function prepareWorker(
  host: WorkerOptions,
  place: Pick<Task, "id" | "folder">,
  work: Assignment,
  isUsers: boolean,
): Worker {
  const { model, tools, paths } = work;
  const cwd = worktreeOf(place);
  const inherited = Object.entries(host.env).filter(([name]) => !POINTS_AT_CHECKOUT.test(name));
  const env = { ...Object.fromEntries(inherited), PWD: cwd };
  // Commands need the temp folder, and the user's checkout may lie in it.
  const sharesAllBut = tools.includes("bash") ? host.gate.where.workspace : undefined;
  const judge = host.gate.child({
    workspace: cwd,
    ceiling: { tools, paths, sharesAllBut, reviewWrites: true },
    name: `task ${place.id}`,
    brief: work.data,
    request: isUsers ? work.task : undefined,
    env,
    keepsGrants: true,
  });

  const stopping = new AbortController();
  let hasJoined = false;
  const channel = openChannel((socket, token) =>
    serve(socket, token, () => {
      if (hasJoined || stopping.signal.aborted) throw new Error("This task takes no further worker.");
      hasJoined = true;
      return admission(judge, place.folder, stop);
    }),
  );

  function stop(ending: Ending): void {
    stopping.abort(ending);
    channel.hangUp();
  }

  async function runToEnd(): Promise<Ending> {
    const marked = { ...env, [PARENT]: markOf(channel.address), [PARENT_TOKEN]: channel.token };
    const launch = { pi: host.pi, cwd, env: marked, model, tools, prompt: promptOf(work), stopping: stopping.signal };
    const { said, failure } = await runWorker(launch);
    if (stopping.signal.aborted) return stopping.signal.reason as Ending;
    if (said) note(place.folder, { type: "said", text: (await redact(said)).slice(0, MAX_SAID) });
    if (failure) return { status: "failed", why: failure };
    return hasJoined ? { status: "completed" } : { status: "failed", why: "The worker's guard did not load." };
  }

  return {
    channel,
    judge,
    stop,
    stopping: stopping.signal,
    work: () =>
      runToEnd()
        .then(storable)
        .catch((error: unknown) => ({ status: "failed", why: messageOf(error) })),
  };
}
