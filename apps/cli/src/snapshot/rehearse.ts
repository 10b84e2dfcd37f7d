// Answers usual events in a throw-away project, in a process of its own. Only the compiled code is kept of it.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cacheCompiledCode } from "../compile-cache.ts";

const COMMANDS = [
  "cat notes.md | head -n 5 && sed -n 1,2p notes.md; ls -la",
  "git status -s && git diff --stat; git log --oneline -3",
  "cd . && grep -rn draft . 2>/dev/null | wc -l; rg draft; find . -name '*.md'",
  "mkdir -p out && echo done > out/log",
  `git add -A && git commit -m "$(cat <<'EOF'\nTidy\nEOF\n)"`,
];

async function rehearse(name: string, cache: string): Promise<void> {
  cacheCompiledCode(cache);
  const [{ answer, readEvent }, { hookedHost }] = await Promise.all([
    import("../hook/answer.ts"),
    import("../hosts/index.ts"),
  ]);
  const host = hookedHost(name);
  const send = async (stage: string, fields: object) => {
    const [hook_event_name] = Object.entries(host.events).find(([, its]) => its === stage) ?? [];
    const text = JSON.stringify({ hook_event_name, session_id: "rehearsal", cwd: process.cwd(), ...fields });
    const event = readEvent(host, text);
    if (event) await answer(host, event, Infinity);
  };

  writeFileSync("notes.md", "draft\n");
  for (const args of ["init", "add .", "-c user.name=a -c user.email=a commit -m a"]) spawnSync("git", args.split(" "));
  writeFileSync("notes.md", "second draft\n");
  await send("prompt", { prompt: "Tidy the notes." });
  // They are judged, and never run.
  for (const command of COMMANDS) {
    const call = { tool_name: host.shellTool, tool_input: { command }, tool_use_id: "1" };
    await send("call", call);
    await send("result", { ...call, tool_response: "draft" });
  }
}

const [name = "", cache = ""] = process.argv.slice(2);
void rehearse(name, cache);
