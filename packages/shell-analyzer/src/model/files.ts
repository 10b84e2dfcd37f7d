/** The analyzer's only way to the disk. It is read-only, takes absolute paths, and never throws or blocks. */
export interface Files {
  /** Follows symlinks. `undefined` if nothing is there. */
  kind(path: string): "file" | "directory" | "other" | undefined;
  /** `undefined` unless it is a regular file of text, of at most `maxBytes`. A byte-order mark is dropped. */
  readText(path: string, maxBytes: number): string | undefined;
  /** The names in a folder. */
  list(path: string): readonly string[] | undefined;
  /** The same, to look for settings among them. It may keep a listing while its folder is unchanged, or decline. */
  glance?(path: string): readonly string[] | undefined;
  /** With every symlink resolved. `undefined` if nothing is there. */
  realPath(path: string): string | undefined;
}
