import { lazy, messageOf } from "@piexis/shared";

/** For the `catch` of a load. A caller may never look at an effect's note, so the process is warned too. */
export const cannotLoad =
  (part: string) =>
  (cause: unknown): never => {
    const message = `Piexis cannot load ${part}: ${messageOf(cause).split("\n", 1)[0]}`;
    process.emitWarning(message, { code: "PIEXIS_NOT_LOADED" });
    throw new Error(message, { cause });
  };

/** Code that most commands never need. A walk cannot wait for it, so it is loaded before the walk or after. */
export class LazyModule<T> {
  value: T | undefined;
  /** It is tried once, since a bundle's second try may give half a module. */
  readonly load: () => Promise<unknown>;

  constructor(part: string, load: () => Promise<T>) {
    this.load = lazy(async () => (this.value = await load().catch(cannotLoad(part))));
  }
}

/** Gives a module if it is loaded. Otherwise the walk goes on without it, and counts only as a list of what to load. */
export type UseModule = <T>(module: LazyModule<T>) => T | undefined;
