import { join } from "node:path";
import { localFiles, realPath, stampOf } from "@piexis/shared/disk";
import { readCheckpoint } from "./checkpoint.ts";
import { contentOf, draftIn, keep, remove, writeWhole } from "./contents.ts";
import { type OpenFile, pathOfOpen } from "./folders.ts";

const fs = process.getBuiltinModule("node:fs");

/** A host may report a text without its byte-order mark and carriage returns. */
const plain = (text: string | undefined) => text?.replace(/^\uFEFF|\r/g, "");

/** Puts the text that a call found in a file into its checkpoint, if the user wrote that after the checkpoint. */
export async function amendCheckpoint(store: string, file: OpenFile, written: string, text: string): Promise<void> {
  const path = realPath(written);
  const checkpoint = readCheckpoint(store, file);
  const was = checkpoint?.files[path];
  if (checkpoint === undefined || was === undefined || was?.uncovered) return;
  const content = contentOf(was?.version);
  if (content && plain(localFiles.readText(join(store, content), Infinity) ?? text) === plain(text)) return;
  const draft = draftIn(store);
  try {
    fs.writeFileSync(draft, text);
    fs.chmodSync(draft, fs.statSync(path).mode);
    const found = { stamp: stampOf(draft), version: await keep(store, draft) };
    const amended = { ...checkpoint, files: { ...checkpoint.files, [path]: found } };
    writeWhole(store, pathOfOpen(store, file), JSON.stringify(amended));
  } finally {
    remove(draft);
  }
}
