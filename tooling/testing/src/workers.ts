import { readFileSync } from "node:fs";
import type { Step } from "./pi-provider.ts";

/** One model for several agents at once. Each takes the steps whose key its first message holds, then says "done". */
export const scriptedWorker =
  (scripts: Readonly<Record<string, readonly Step[]>>): Step =>
  (request) => {
    const prompt = JSON.stringify(request.messages.find(({ role }) => role === "user"));
    const steps = Object.entries(scripts).find(([key]) => prompt.includes(key))?.[1];
    const step = steps?.[request.messages.filter(({ role }) => role === "assistant").length] ?? "done";
    return typeof step === "function" ? step(request) : step;
  };

/** A step at which an agent waits until the test releases it. */
export function pause(then: Step = "done") {
  const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const step: Step = async (request) => {
    reached.resolve();
    await released.promise;
    return typeof then === "function" ? then(request) : then;
  };
  return { step, reached: reached.promise, release: () => released.resolve() };
}

/** Whether a process can still act. In a container, one that has died may never be reaped. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
