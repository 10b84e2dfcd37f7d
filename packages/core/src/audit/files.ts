import { join } from "node:path";
import { codeOf, localFiles } from "@piexis/shared/disk";

const fs = process.getBuiltinModule("node:fs");

const CURRENT = "audit.jsonl";
const OLDER = /^audit\.\d+-\d+\.jsonl$/;
const MAX_BYTES = 5 * 1024 * 1024;
const MAX_OLDER_BYTES = 3 * MAX_BYTES;
/** Without `O_NONBLOCK`, a FIFO in the log's place would stop every call. */
const APPEND = fs.constants.O_RDWR | fs.constants.O_APPEND | fs.constants.O_CREAT | fs.constants.O_NONBLOCK;

const statsOf = (file: string) => fs.statSync(file, { throwIfNoEntry: false });

/** Oldest first. */
const olderFiles = (folder: string): string[] =>
  (localFiles.list(folder) ?? [])
    .filter((name) => OLDER.test(name))
    .toSorted()
    .map((name) => join(folder, name));

/** Needs no lock: two processes that both rotate leave two files, and files are dropped by their size, not their number. */
function rotate(folder: string): void {
  try {
    fs.renameSync(join(folder, CURRENT), join(folder, `audit.${Date.now()}-${process.pid}.jsonl`));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
  let bytes = 0;
  for (const file of olderFiles(folder).toReversed()) {
    if (bytes >= MAX_OLDER_BYTES) fs.rmSync(file, { force: true });
    bytes += statsOf(file)?.size ?? 0;
  }
}

/** A full disk or a crash can leave half a line, which would spoil the next. */
function endsMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && fs.readSync(descriptor, last, 0, 1, size - 1) === 1 && last.toString() !== "\n";
}

/** Appends one line, which is atomic between processes. */
export function appendLine(folder: string, line: string): void {
  const file = join(folder, CURRENT);
  const size = statsOf(file)?.size;
  if (size === undefined) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  else if (size > MAX_BYTES) rotate(folder);
  const descriptor = fs.openSync(file, APPEND, 0o600);
  try {
    const stats = fs.fstatSync(descriptor);
    if (stats.isFIFO()) throw new Error(`${file} is not a regular file`);
    fs.writeFileSync(descriptor, `${endsMidLine(descriptor, stats.size) ? "\n" : ""}${line}\n`);
  } finally {
    fs.closeSync(descriptor);
  }
}

function readLog(file: string): string {
  const stats = statsOf(file);
  if (stats?.isFile() === false) throw new Error(`${file} is not a regular file.`);
  return stats ? fs.readFileSync(file, "utf8") : "";
}

/** The lines of all the log's files, oldest first. */
export const readLines = (folder: string): string[] =>
  [...olderFiles(folder), join(folder, CURRENT)]
    .flatMap((file) => readLog(file).split("\n"))
    .filter((line) => line.trim() !== "");
