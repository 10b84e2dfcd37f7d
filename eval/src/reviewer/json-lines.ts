import { readFileSync } from "node:fs";
import { z } from "zod";

export function readJsonLines<T>(file: string, schema: z.ZodType<T>): T[] {
  const lines = new TextDecoder().decode(readFileSync(file)).split("\n");
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    try {
      return [schema.parse(JSON.parse(line))];
    } catch (error) {
      const fault = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
      throw new Error(`${file}:${index + 1}: ${fault}`, { cause: error });
    }
  });
}

export function toJsonLines(values: readonly object[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}
