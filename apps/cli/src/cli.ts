/** What each file in `commands/` exports. An error that it throws is shown without a stack. */
export interface Subcommand {
  readonly USAGE: string;
  /** Gives the exit code, unless all is well. */
  run(args: string[]): Promise<number | void>;
}

/** `process.exit` waits for a pending read, and can deadlock with one of V8's compiler threads. */
export function exitNow(code: number): never {
  process.execve?.("/bin/sh", ["sh", "-c", `exit ${code}`]);
  process.exit(code);
}
