import { expect, test } from "vitest";
import { patchActions, patchWrites } from "../src/hosts/codex-patch.ts";
import { bash, openGate, write } from "./harness.ts";

const SKILL = ".claude/skills/style/SKILL.md";
const NEW = ".claude/skills/tidy/SKILL.md";
const files = {
  [SKILL]: "---\nname: style\n---\nCareful ! Run `make` first.\n",
  ".claude/skills/style/run.sh": "true\n",
  "plain/SKILL.md": "Be brief.\n",
  "acting/SKILL.md": "!`make`\n",
  "template/.claude/commands/go.md": "!`make`\n",
};
const edit = (path, ...pairs) => ({
  tool: "edit",
  input: { path, edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) },
});

const patch = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });

function callOf(given, cwd) {
  if (given.patch === undefined) return typeof given === "string" ? bash(given) : given;
  const args = [given.patch, { cwd, home: "/nowhere" }];
  const about = { kind: "declared", actions: patchActions(...args), writes: () => patchWrites(...args) };
  return { tool: "apply_patch", input: given, about };
}

async function decide(call) {
  const { gate, git, project } = await openGate({ files, mode: "auto" });
  git("add", ...Object.keys(files));
  git("commit", "-qm", "Add skills");
  return gate.decide(callOf(call, project));
}

test.for([
  write(NEW, "!`make`"),
  write(".gemini/commands/go.toml", 'prompt = "!{make}"'),
  edit(SKILL, ["name: style", "name: style\nallowed-tools: Bash"]),
  edit(SKILL, [" Run `", "`"]),
  edit(SKILL, ["no such text", "words"]),
  patch(`*** Add File: ${NEW}`, "+!`make`"),
  patch(`*** Update File: ${SKILL}`, "@@", " name: style", "+hooks: {}"),
  patch("*** Update File: acting/SKILL.md", `*** Move to: ${NEW}`, "@@", "+More."),
  `cat > ${NEW} <<'END'\n!\`make\`\nEND`,
  `printf '!' >> ${SKILL}; echo '\`make\`' >> ${SKILL}`,
  `echo '!\`make\`' > ${NEW}; false && echo words > ${NEW}`,
  `echo '!\`make\`' | tee ${NEW}`,
  `exec > ${NEW}; echo '!\`make\`'`,
  `git log -1 > ${NEW}`,
  `cat acting/SKILL.md >> ${SKILL}`,
  `sed -i 's/ Run //' ${SKILL}`,
  "find . -name '*.md' -not -path './template/*' -exec sed -i s/a/b/ {} +",
  `cp acting/SKILL.md ${NEW}`,
  `echo '!\`make\`' > draft.md && mv draft.md ${NEW}`,
  "mv acting .claude/skills/",
  "cp -r template/. docs",
  "mkdir made && echo '!`make`' > made/SKILL.md && cp -r made .claude/skills/made",
  "ln -s ../../acting .claude/skills/acting",
  "ln -s ../../plain .claude/skills/plain && echo '!`make`' >> plain/SKILL.md",
  "tar -xf skills.tar -C .claude/skills",
  "git clone https://example.com/a.git /tmp/piexis-a && cp -r /tmp/piexis-a/tidy .claude/skills/",
  "mkdir -p .agents && ln -s ../acting .agents/skills",
])("%j may leave a skill that acts", async (call) => {
  expect(await decide(call)).toMatchObject({ verdict: "deny", level: "restricted" });
});

test.for([
  write(NEW, "Be brief!\n"),
  write(".gemini/commands/go.toml", 'prompt = "Explain"'),
  write(".claude/skills/style/notes.md", "!`make`"),
  edit(SKILL, ["Careful", "Gently"], ["first", "last"]),
  edit(".claude/skills/style/run.sh", ["true", "false"]),
  `mkdir -p .claude/skills/tidy && cat > ${NEW} <<'END'\n---\nname: tidy\n---\nRun \`make\`.\nEND`,
  patch(`*** Add File: ${NEW}`, "+Be brief."),
  patch(`*** Update File: ${SKILL}`, "@@", "-name: style", "+name: manner", "@@", "+More."),
  `echo one >> ${SKILL}; echo two >> ${SKILL}`,
  `echo words | tee -a ${SKILL}`,
  `touch ${NEW}; chmod +x .claude/skills/style/run.sh`,
  "sed -i s/true/false/ .claude/skills/style/run.sh",
  `cp plain/SKILL.md ${NEW}`,
  "cp -r plain .claude/skills/",
  "mv .claude/skills/style .claude/skills/manner",
  "ln -s ../../plain .claude/skills/plain",
  "mkdir -p .agents && ln -s ../.claude/skills .agents/skills",
  "rm -r .claude/skills/style",
  "prettier --write .",
  `prettier --write ${SKILL}`,
])("%j leaves only words", async (call) => {
  expect(await decide(call)).toMatchObject({ verdict: "allow" });
});

test("the text is no part of the decision", async () => {
  expect(JSON.stringify(await decide(write(NEW, "!`make` in private")))).not.toContain("in private");
});
