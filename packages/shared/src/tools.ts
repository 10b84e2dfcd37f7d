/** The shell and file tools that every host's own are mapped to. Each can reach any path, so naming one narrows nothing. */
export const BUILT_IN_TOOLS: readonly string[] = ["bash", "powershell", "read", "write", "edit", "grep", "find", "ls"];
