import type { Spec } from "../../specs/spec.ts";
import { awk } from "./awk.ts";
import { codeSearch } from "./code-search.ts";
import { filters } from "./filters.ts";
import { grep } from "./grep.ts";
import { perl } from "./perl.ts";
import { ripgrep } from "./ripgrep.ts";
import { sed } from "./sed.ts";
import { structured } from "./structured.ts";

export const specs: readonly Spec[] = [grep, ripgrep, ...codeSearch, ...filters, ...structured, sed, awk, perl];
