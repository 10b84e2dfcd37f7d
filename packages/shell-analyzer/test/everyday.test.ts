import { describe, expect, test } from "vitest";
import { effectsOf } from "./helpers.ts";

const FILES = {
  "a.txt": "",
  "src/": "",
  "link.sh": "-> scripts/where.sh",
  "scripts/where.sh": '#!/bin/sh\ncd "$(dirname "$(realpath "$0")")" && ls\n',
  "go.mod": "module shop\n",
  "cmd/shop/main.go": "",
  "mise.toml": `[tasks.build]\nrun = "cargo build {{ get_env(name='EXTRA', default='') }}"\n`,
  Makefile: "test:\n\t$(LINK.c) t.c -o t && ./t\nswap:\n\tcc t.c -o t && cp a.txt t && ./t\n",
};

const isVouched = (effect: string) => effect.replace("unknown:in ", "") in FILES;
const isHeld = async (line: string) =>
  (await effectsOf(line, FILES, { env: {} })).some(
    (effect) => /^(?:opaque|unknown)/.test(effect) && !isVouched(effect),
  );

describe("what is understood, beside what only looks like it", () => {
  test.for([
    ['PATH="$HOME/.cargo/bin:$PATH" cargo test', 'PATH="/tmp/bin:$PATH" cargo test'],
    ["export PATH=$PATH:/usr/local/go/bin; go vet", "export PATH=$PATH:; go vet"],
    ["PATH=/opt/homebrew/bin:$PATH ls", "read PATH < a.txt; PATH=/opt/homebrew/bin:$PATH ls"],
    ["PATH=/usr/bin:$PATH ls", "PATH=/usr/bin:${PATH%%/*} ls"],
    ["PATH=$PATH:/bin ls", 'IFS=/ read PATH rest <<< "$PATH"; PATH=$PATH:/bin ls'],
    ["source ~/.cargo/env && cargo test", "cp a.txt ~/.cargo/env; source ~/.cargo/env"],
    ["CC=clang cargo build", "CC=/tmp/clang cargo build"],
    ["~/go/bin/staticcheck ./...", "~/bin/staticcheck ./..."],
    ["node --expose-gc node_modules/jest/bin/jest.js", "node node_modules/jest/bin/other.js"],
    ["mise run build", "EXTRA=$(cat a.txt) mise run build"],
    ["make test", "make swap"],
    ["go build -o s . && ./s", "go build -o s new.go && ./s"],
    ["cat $(rg -l login src || true | tr '\\n' ' ')", "cat $(rg -l login src || echo /etc | tr '\\n' ' ')"],
    ["echo $(($(rg -n a a.txt | cut -d: -f1) + 1))", "echo $(($(rg -n -A1 a a.txt | cut -d: -f1) + 1))"],
    ["echo $(($(grep -n a a.txt | cut -d: -f1)))", "echo $(($(grep -n a a.txt | { read -n2; cut -d: -f1; })))"],
    ["echo $(($(grep -n a a.txt | tail -1 | cut -d: -f1)))", "echo $(($(grep -n a a.txt | tail -c9 | cut -d: -f1)))"],
  ])("%s, but not %s", async ([understood = "", lookalike = ""]) => {
    expect([await isHeld(understood), await isHeld(lookalike)]).toEqual([false, true]);
  });
});

test("a script finds its own folder through a symlink", async () => {
  const effects = await effectsOf("./link.sh", FILES);
  expect(effects).toContain("list scripts");
  expect(effects).not.toContain("opaque");
});
