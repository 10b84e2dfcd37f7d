/** The parts in the order they are sent: stable first, so that prompt caching can use them. */
export interface Prompt {
  system: string;
  /** Only grows at its end as a session goes on. */
  history: string;
  action: string;
}

export type Completion = { kind: "text"; text: string } | { kind: "refused" | "truncated" | "failed"; detail: string };

/** One request to a model, with no tools. May reject. */
export type Model = (prompt: Prompt, signal: AbortSignal) => Promise<Completion>;

export interface ModelOptions {
  model: string;
  /** With neither this nor `baseUrl`, the SDK takes key and address from the environment. */
  apiKey?: string;
  /** A server of your choice. It never gets a key, organisation or header from the environment. */
  baseUrl?: string;
}
