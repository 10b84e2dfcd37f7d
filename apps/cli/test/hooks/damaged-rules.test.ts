import { writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { fixture, send, shell } from "./machine.ts";

test.for(["claude", "codex", "gemini"] as const)(
  "%s is told why a read that a bad line may deny is held",
  async (host) => {
    const machine = fixture();
    writeTree(machine.env.PIEXIS_HOME, { "rules.jsonl": '{"action":"deny","effect":"read","pth":"docs/**"}\n' });
    const { verdict, stdout } = await send(machine, host, shell(host, "cat docs/guide.md"));
    expect(verdict).toMatch(/^(?:ask|deny)$/);
    expect(stdout).toMatch(/rules\.jsonl:1 is fixed: \\"pth\\" is not a known key/);
    expect((await send(machine, host, shell(host, "cat README.md"))).verdict).toMatch(/^(?:allow|pass)$/);
  },
);
