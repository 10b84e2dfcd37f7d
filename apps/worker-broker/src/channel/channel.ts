// A channel, and the mark by which a child finds it. A host loads this at every start, so it imports only from Node.
import { mkdtempSync, rmSync } from "node:fs";
import { createConnection, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Ceiling } from "@piexis/core";

/** The address of a socket has room for about 100 bytes. */
const MAX_FOLDER_LENGTH = 80;

export function openChannel(accept: (socket: Socket, token: string) => void) {
  const temp = resolve(tmpdir());
  const folder = mkdtempSync(join(Buffer.byteLength(temp) > MAX_FOLDER_LENGTH ? "/tmp" : temp, "piexis-"));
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

  /** Ends every connection, and goes on listening. */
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

/** A socket in a folder that only this user can enter. It never keeps the process alive. */
export type Channel = ReturnType<typeof openChannel>;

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

export const PARENT = "PIEXIS_PARENT";
/** Named like a credential, so the gate holds every call that would print it. */
export const PARENT_TOKEN = "PIEXIS_PARENT_TOKEN";

export type Env = Readonly<Record<string, string | undefined>>;

/** What a subagent gives up, for itself or for those that it starts. */
export type Clamp = Pick<Ceiling, "tools" | "mode" | "profile">;

export const isMarked = (env: Env): boolean => env[PARENT] !== undefined || env[PARENT_TOKEN] !== undefined;

export const markOf = (address: string): string => JSON.stringify({ address, pid: process.pid, clamps: [] });

/** The value of `PIEXIS_PARENT`. The parent checks `clamps`. */
export function readMark(env: Env) {
  try {
    const { address, pid, clamps } = JSON.parse(env[PARENT] ?? "") as Record<string, unknown>;
    const isSound = typeof address === "string" && address.startsWith("/") && typeof pid === "number";
    return isSound && Array.isArray(clamps) ? { address, pid, clamps: clamps as unknown[] } : undefined;
  } catch {
    return undefined;
  }
}

/** Makes a subagent's clamp hold for those that it starts. One that shares its parent's process must leave the mark. */
export function passOn(env: Record<string, string | undefined>, clamp: Clamp): void {
  const mark = readMark(env);
  if (mark && mark.pid !== process.pid) env[PARENT] = JSON.stringify({ ...mark, clamps: [...mark.clamps, clamp] });
}
