import type { Socket } from "node:net";

const MOST_CHARACTERS = 64 * 1024 * 1024;

/** How long a call may wait for its dialog or review. After that it is denied. */
export const ANSWER_MS = 15 * 60_000;

export function send(socket: Socket, message: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Hands over each JSON line. One that is too long, is not JSON or makes `receive` throw ends the connection. */
export function onMessage(socket: Socket, receive: (message: unknown) => void): void {
  let partial = "";
  socket.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    try {
      if (partial.length > MOST_CHARACTERS) throw new Error("The message is too long.");
      for (const line of lines) if (!socket.destroyed) receive(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
}
