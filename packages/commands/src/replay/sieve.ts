import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createZstdDecompress } from "node:zlib";
import { parseJson } from "@piexis/shared";

/** Far more than a model writes in one message. Longer lines hold images and tool output. */
export const MAX_LINE_BYTES = 4 * 1024 * 1024;
const CHUNK = 256 * 1024;
/** Longer than any marker, so that none is lost between two parts of a long line. */
const OVERLAP = 64;
const NEWLINE = 10;

/** A file's bytes. A chunk is valid only until the next is asked for. `onRead` is told of bytes as they are stored. */
export async function* chunksOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  if (file.endsWith(".zst")) {
    const stored = createReadStream(file).on("data", ({ length }) => onRead(length));
    // A failure reaches the reader through the last stream.
    yield* pipeline(stored, createZstdDecompress(), () => {});
    return;
  }
  const handle = await open(file);
  try {
    const buffer = Buffer.allocUnsafe(CHUNK);
    for (;;) {
      const { bytesRead } = await handle.read(buffer);
      if (bytesRead === 0) return;
      onRead(bytesRead);
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

export type Line =
  | { readonly kind: "entry"; readonly number: number; readonly value: unknown }
  | { readonly kind: "damaged" | "too-long"; readonly number: number };

/** For the lines that are not worth parsing. The start and the end show whether a line was cut short. */
function looksWhole(line: Buffer): boolean {
  if (line.at(0) === "{".charCodeAt(0) && line.at(-1) === "}".charCodeAt(0)) return true;
  const ends = line.toString("utf8", 0, OVERLAP) + line.toString("utf8", Math.max(OVERLAP, line.length - OVERLAP));
  return /^\s*(?:\{.*\}\s*)?$/s.test(ends);
}

function parsed(line: Buffer, number: number): Line {
  const value = parseJson(line.toString());
  return value === undefined ? { kind: "damaged", number } : { kind: "entry", number, value };
}

/**
 * Makes a reader of JSON Lines, for one stream at a time. It parses only the lines that are wanted, and holds no more
 * than one buffer however long they are. Other lines are given only if they are damaged.
 */
export function createSieve() {
  const buffer = Buffer.allocUnsafe(MAX_LINE_BYTES);
  return async function* sift(chunks: AsyncIterable<Buffer>, wants: (line: Buffer) => boolean): AsyncGenerator<Line> {
    let number = 0;
    let length = 0;
    let overflow: { wanted: boolean } | undefined;

    function hold(part: Buffer): void {
      if (length + part.length > buffer.length) {
        overflow = { wanted: overflow?.wanted || wants(buffer.subarray(0, length)) };
        length = buffer.copy(buffer, 0, length - OVERLAP, length);
      }
      length += part.copy(buffer, length);
    }

    function finish(last: Buffer): Line | undefined {
      if (length > 0) hold(last);
      const line = length > 0 ? buffer.subarray(0, length) : last;
      const lost = overflow;
      [number, length, overflow] = [number + 1, 0, undefined];
      if (lost) return lost.wanted || wants(line) ? { kind: "too-long", number } : undefined;
      if (wants(line)) return parsed(line, number);
      return looksWhole(line) ? undefined : { kind: "damaged", number };
    }

    for await (const chunk of chunks) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        const line = finish(chunk.subarray(start, end));
        if (line) yield line;
        start = end + 1;
      }
      hold(chunk.subarray(start));
    }
    const line = finish(Buffer.alloc(0));
    if (line) yield line;
  };
}
