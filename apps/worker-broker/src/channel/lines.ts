import type { Socket } from "node:net";
import { linesOf } from "@piexis/shared";

const MAX_CHARACTERS = 64 * 1024 * 1024;

/** How long a call may wait for its dialog or review. After that it is denied. */
export const ANSWER_MS = 15 * 60_000;

export function send(socket: Socket, message: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Hands over each JSON line. One that is too long, is not JSON or makes `receive` throw ends the connection. */
export async function onMessage(socket: Socket, receive: (message: unknown) => void): Promise<void> {
  try {
    for await (const lines of linesOf(socket, MAX_CHARACTERS))
      for (const line of lines) if (!socket.destroyed) receive(JSON.parse(line));
  } catch {
    socket.destroy();
  }
}
