import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "@piexis/shared";
import { codeOf, resolveOnDisk } from "@piexis/shared/disk";
import { fs, readBytes } from "./files.ts";

type Change = (text: string | undefined) => string | undefined | Promise<string | undefined>;

const ATTEMPTS = 10;
const LOCKING = {
  realpath: false,
  stale: 2000,
  retries: { retries: 400, factor: 1.3, minTimeout: 5, maxTimeout: 100, randomize: true },
  // Losing the lock is caught by the draft, below.
  onCompromised: () => {},
};

function currentText(file: string): string | undefined {
  try {
    const bytes = readBytes(file);
    if (!process.getBuiltinModule("node:buffer").isUtf8(bytes) || bytes.includes(0))
      throw new Error(`${file} is not UTF-8 text, so it was left as it is.`);
    return bytes.toString();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/**
 * Two waiters can both take over a dead holder's lock. So a writer creates its draft and removes every other draft
 * before it reads. Of two that overlap, one finds its draft gone, and returns `false` having changed nothing.
 */
async function replace(file: string, change: Change): Promise<boolean> {
  const folder = dirname(file);
  const prefix = `.${basename(file)}.draft-`;
  // The name need not be secret, and `crypto` takes a hook several milliseconds to load.
  const own = `${prefix}${process.pid}-${Math.random().toString(36).slice(2)}`;
  const draft = join(folder, own);
  fs.writeFileSync(draft, "", { flag: "wx", mode: 0o600 });
  try {
    for (const name of fs.readdirSync(folder)) {
      if (name.startsWith(prefix) && name !== own) fs.rmSync(join(folder, name), { force: true });
    }
    const text = await change(currentText(file));
    return text === undefined || publish(draft, text, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function publish(draft: string, text: string, file: string): boolean {
  try {
    fs.writeFileSync(draft, text, { flag: "r+", flush: true });
    fs.renameSync(draft, file);
    return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    throw error;
  }
}

/**
 * A locked, atomic, owner-only read-modify-write that creates its folder and follows a symlinked file.
 * `change` gets `undefined` if there is no file, and returns `undefined` to leave it. It runs again if the lock was lost.
 */
export async function updateFile(path: string, change: Change): Promise<void> {
  const { default: lockfile } = await import("proper-lockfile");
  // A link is followed even to a file that does not exist yet, so that the link itself is never replaced.
  const file = resolveOnDisk(resolve(path)).resolved;
  fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // The library would go on retrying in a folder that cannot be written.
  fs.accessSync(dirname(file), fs.constants.W_OK);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const release = await lockfile.lock(file, LOCKING).catch((cause: unknown) => {
      throw new Error(`${file} could not be locked: ${messageOf(cause)}`, { cause });
    });
    try {
      if (await replace(file, change)) return;
    } finally {
      // A lock that was taken over cannot be released, and one left behind goes stale.
      await release().catch(() => {});
    }
  }
  throw new Error(`${file} was not changed, because other processes kept writing to it.`);
}
