import { createFixture } from "@piexis/testing";
import { afterAll, expect, test } from "vitest";
import { createGate } from "../src/index.ts";

const machine = createFixture();
machine.write({ "api/.env": "A=1\n", "lib/deep/.env": "A=1\n" });
afterAll(machine.remove);

async function levelsOf(command: string): Promise<string> {
  const gate = await createGate({ workspace: machine.project, env: machine.env });
  const decide = (grep: "ugrep" | "either" | undefined) =>
    gate.decide({ tool: "bash", input: { command }, about: { kind: "built-in", grep } });
  const decisions = await Promise.all([decide("ugrep"), decide("either"), decide(undefined)]);
  return decisions.map(({ level }) => (/^(?:read|edit|local)$/.test(level) ? "read" : "held")).join(" ");
}

test.for([
  ["grep -rn KEY .", "read held held"],
  ["grep -rn -A 3 --color=never -e KEY | head", "read held held"],
  ['echo "$(grep -r KEY)"', "read held held"],
  ["grep -rn KEY api", "held held held"],
  ["grep -r KEY . .env", "held held held"],
  ["grep -rz KEY .", "held held held"],
  ["grep -r --exclude-dir=my-views KEY .", "held held held"],
  ["grep -d recurse KEY .", "held held held"],
  ['grep -r "$(cat README.md)" .', "held held held"],
  ["egrep -r KEY .", "held held held"],
  ["/usr/bin/grep -r KEY .", "held held held"],
  ["env grep -r KEY .", "held held held"],
  ["exec grep -r KEY .", "held held held"],
  ["timeout 5 grep -r KEY .", "held held held"],
  ["echo . | xargs grep -r KEY", "held held held"],
  ["sh -c 'grep -r KEY .'", "held held held"],
  ["eval 'unset grep'; grep -r KEY .", "held held held"],
  ["for a in 1 2; do grep -r KEY .; unset -f grep; done", "held held held"],
  ["grep --exclude -e -r 'KEY\\|a^b' .", "held held held"],
  ["echo '!.env' > api/.gitignore; grep -r KEY .", "held held held"],
  ["git checkout HEAD -- .gitignore; grep -r KEY .", "held held held"],
  ["grep --include='**/.env' KEY lib", "held held read"],
  ["grep --include='**/*.ts' KEY lib", "read read read"],
  ["git switch main && grep -r KEY .", "held held held"],
  ["git switch -c new && grep -r KEY .", "read held held"],
  ["grep KEY lib", "read read read"],
  ["grep KEY api", "held held read"],
  ["grep -s KEY a*", "held held read"],
  ["grep -2 KEY api", "held held read"],
  ["grep -r --exclude=.env --exclude='!.env' KEY api", "held held read"],
  ["grep KEY . src README.md", "read read read"],
  ["git log | grep -A2 KEY", "read read read"],
  ["find . -name .env -exec cat {} +", "held held held"],
])("with ugrep, with either and with the system's grep, %s is %s", async ([command = "", expected]) => {
  expect(await levelsOf(command)).toBe(expected);
});
