import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";

export const HOSTS = { claude, codex, gemini } as const;
export const HOST_NAMES = ["claude", "codex", "gemini"] as const;
