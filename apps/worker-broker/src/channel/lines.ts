import type { Socket } from "node:net";
import { fieldsOf, linesOf, messageOf } from "@piexis/shared";

const MAX_CHARACTERS = 64 * 1024 * 1024;

/** How long a call may wait for its dialog or review. After that it is denied. */
export const ANSWER_MS = 15 * 60_000;

export function send(socket: Socket, message: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/**
 * Hands over each JSON line until the connection ends. A line that is too long, is not JSON or makes `receive` throw
 * ends it too, and that fault is given.
 */
export async function onMessage(socket: Socket, receive: (message: unknown) => void): Promise<string | undefined> {
  try {
    for await (const lines of linesOf(socket, MAX_CHARACTERS))
      for (const line of lines) if (!socket.destroyed) receive(JSON.parse(line));
    return undefined;
  } catch (error) {
    socket.destroy();
    // Only the socket's own errors have a code, and they say no more than that one end has gone.
    return fieldsOf(error).code === undefined ? messageOf(error) : undefined;
  }
}
