import { mkdtempSync, rmSync } from "node:fs";
import { createConnection, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** A socket in a folder that only this user can enter. It never keeps the process alive. */
export interface Channel {
  readonly address: string;
  readonly token: string;
  /** Ends every connection, and goes on listening. */
  hangUp(): void;
  close(): void;
}

/** The address of a socket has room for about 100 bytes. */
const LONGEST_FOLDER = 80;

export function openChannel(accept: (socket: Socket, token: string) => void): Channel {
  const temp = resolve(tmpdir());
  const folder = mkdtempSync(join(Buffer.byteLength(temp) > LONGEST_FOLDER ? "/tmp" : temp, "piexis-"));
  const [address, token] = [join(folder, "gate"), crypto.randomUUID()];
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.unref());
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    accept(socket, token);
  });
  // If it cannot listen, nobody can connect, and whoever tries is denied everything.
  server.on("error", () => {});
  server.listen(address).unref();

  function hangUp(): void {
    for (const socket of sockets) socket.destroy();
  }
  function close(): void {
    process.off("exit", close);
    hangUp();
    server.close();
    rmSync(folder, { recursive: true, force: true });
  }
  process.once("exit", close);
  return { address, token, hangUp, close };
}

/** Whether the process that opened a channel still holds it. Unlike a process id, an address is never reused. */
export const isOpen = (address: string): Promise<boolean> =>
  new Promise((answer) => {
    const socket = createConnection(address);
    socket.on("error", ({ code }: NodeJS.ErrnoException) => answer(code !== "ENOENT" && code !== "ECONNREFUSED"));
    socket.on("connect", () => {
      socket.destroy();
      answer(true);
    });
  });
