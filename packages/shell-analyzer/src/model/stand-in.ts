/** Stands for the folder in which `mktemp` makes its entry, where that is computed. Only the entry is known to be new. */
export const SOME_FOLDER = "/tmp/…/…";

const NEW_ENTRY = /^\/tmp\/…\/…\/tmp\.X+\d+(?:\/|$)/;

/** Whether an absolute path, as it is spelt, leads from such an entry to what lies around it, which could be anything. */
export const leavesNewEntry = (path: string): boolean =>
  path.startsWith("/tmp/…") && (!NEW_ENTRY.test(path) || path.split("/").includes(".."));
