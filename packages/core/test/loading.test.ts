import { writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { bash, openGate, scriptedUser, write } from "./harness.ts";

const VALUE = "hunter2-value";
const FILES = {
  "package.json": JSON.stringify({
    scripts: {
      test: "vitest run",
      dev: "node --env-file=.env src/server.js",
      live: "dotenv -e .env.production -- vite",
    },
    devDependencies: { vitest: "*", "dotenv-cli": "*" },
  }),
  "src/server.js": "",
  ".env.example": "GREETING=\n",
  Makefile: "test:\n\tpytest\nshow:\n\techo $(GREETING)\n",
};
const UNSAVED = {
  ".env": `# Settings\nGREETING=${VALUE}\nPORT=3000\n`,
  ".env.plain": `GREETING="${VALUE}"\n`,
  ".env.spaced": `GREETING="one ${VALUE}"\n`,
  ".env.production": `GREETING=${VALUE}\n`,
  ".env.steering": "NODE_OPTIONS=--require=/tmp/a.js\n",
  ".env.number": "RANDOM='a[$(rm -rf notes)]'\n",
  ".env.code": "A=$(rm -rf notes)\n",
  ".env.chained": "A=1 rm -rf notes\n",
  ".env.remote": `DATABASE_URL=postgres://shop:${VALUE}@db.acme.io/shop\n`,
  ".env.data": "DATABASE_URL=postgres://localhost/shop_development\n",
  "mine.sh": "echo $GREETING\n",
  "mine.rb": "puts ENV.to_h\n",
};

async function openProject(options = {}) {
  const project = await openGate({ mode: "auto", files: FILES, ...options });
  project.git("add", "-f", ...Object.keys(FILES));
  project.git("commit", "-qm", "Add scripts");
  project.write(UNSAVED);
  writeTree(project.home, { ".nvm/nvm.sh": "nvm() { :; }\n", "other/.env": "A=1\n" });
  return project;
}

/** The commands whose verdict is not one of these. */
async function others({ verdict }, verdicts, commands) {
  const found = [];
  for (const command of commands) if (!verdicts.includes(await verdict(command))) found.push(command);
  return found;
}

describe("loading an environment file", () => {
  test("is the project's work", async () => {
    const commands = [
      "npm run dev",
      "node --env-file-if-exists=.env.missing src/server.js",
      "dotenv -- npm test",
      "dotenvx run -f .env -- npm test",
      "env-cmd npm test",
      "uv run --env-file .env pytest",
      "source .env && npm test",
      "source .env && npm test && curl -s localhost:$PORT/health",
      "set -a; . ./.env; set +a; make test",
      "[ -f .env ] && source .env; npm test 2>&1 | tail -5",
      "export $(grep -v '^#' .env | xargs) && npm test",
      "export $(cat .env | grep -v '^#' | xargs); npm test",
      "env $(cat .env.plain) npm test",
      'source .env; [ -n "$GREETING" ] && echo "GREETING is set"',
      "source .env; vite --port $PORT",
      "dotenv -- npm test; echo $GREETING",
      "(source .env; npm test); echo $GREETING",
      "cp .env.example .env.test && source .env.test && npm test",
    ];
    expect(await others(await openProject(), ["allow"], commands)).toEqual([]);
  });

  test("is denied where the values could be shown, or are not for development", async () => {
    const commands = [
      "source .env; echo $GREETING",
      'source .env; echo "${GREETING:-none}"',
      "source .env; env",
      "set -a; source .env; set +a",
      "source .env; declare -p GREETING",
      "set -a; source .env; printenv GREETING",
      "set -x; source .env",
      "set -v; source .env",
      "bash -xc 'source .env'",
      "bash -o xtrace -c 'source .env'",
      'source .env; curl -H "X: $GREETING" http://localhost:3000',
      "node --env-file=.env -p process.env.GREETING",
      "node --env-file=.env -e 'console.log(1)'",
      "dotenv -- sh -c 'echo $GREETING'",
      "dotenv -- awk 'BEGIN { print ENVIRON[\"GREETING\"] }'",
      "dotenv -- jq -n env.GREETING",
      "echo '$GREETING' | dotenv -- envsubst",
      "dotenv -- perl -e 'print $ENV{GREETING}'",
      "dotenv -- bash mine.sh",
      "dotenv -- ruby mine.rb",
      "dotenv -- make show",
      "dotenv -- frobnicate",
      "source .env; v=GREETING; echo ${!v}",
      "export $(grep -v '^#' .env | xargs); echo $GREETING",
      "export $(cat .env)",
      "export $(cat .env.missing)",
      "env $(cat .env.spaced) npm test",
      "env $(cat .env.plain)",
      "echo $(cat .env.plain)",
      "npm run live",
      "source .env.production && npm test",
      "source ~/other/.env && npm test",
      "node --env-file=$HOME/.aws/credentials src/server.js",
      "source .env.code",
      "source .env.chained",
    ];
    expect(await others(await openProject(), ["deny"], commands)).toEqual([]);
  });

  test("is held where the file steers programs or tests", async () => {
    const commands = [
      "source .env.steering; npm test",
      "source .env.number; npm test",
      "node --env-file=.env.steering src/server.js",
      "set -a; source .env.remote; npm test",
      "source .env.remote; export DATABASE_URL; npm test",
      "dotenv -e .env.remote -- npm test",
      "dotenv -e .env.data -- npm test",
      "GREETING=dist; source .env; rm -rf $GREETING",
      "echo A=1 > a.cfg; dotenv -e a.cfg -- npm test",
    ];
    expect(await others(await openProject(), ["review", "deny"], commands)).toEqual([]);
  });

  test("goes on after an edit of the entry file, unless that prints a variable", async () => {
    const project = await openProject();
    await project.perform(bash(`echo 'console.log("up on", process.env.PORT);' >> src/server.js`));
    expect(await project.verdict("npm run dev")).toBe("allow");
    await project.perform(bash("echo 'console.log(process.env.GREETING);' >> src/server.js"));
    expect(await project.verdict("npm run dev")).toBe("deny");
    await project.perform(write("mine.py", 'import os\nprint(os.environ["GREETING"])\n'));
    expect(await project.verdict("dotenv -- python3 mine.py")).toBe("deny");
  });

  test("puts no value into a decision", async () => {
    const { gate } = await openProject();
    for (const command of ["npm run dev", "source .env; echo $GREETING", "dotenv -e .env.remote -- npm test"])
      expect(JSON.stringify(await gate.decide(bash(command)))).not.toContain(VALUE);
  });

  test.for([
    ["Always allow", "npm run dev"],
    ["Always allow", "npm run live"],
    ["Always allow", "source .env && npm test"],
    ["Always allow", "export $(grep -v '^#' .env | xargs) && npm test"],
    ["Allow for this session", "npm run dev"],
    ["Allow for this session", "npm run live"],
  ])("%s for `%s` never opens the file", async ([answer, command]) => {
    const project = await openProject({ mode: "default", ask: scriptedUser(answer, "Allow").ask });
    expect((await project.gate.authorize(bash(command))).verdict).toBe("allow");
    expect(await project.verdict(command)).toBe("allow");
    const shows = ["cat .env", "cat .env.production", "dotenv -e .env.production -- frobnicate", "export $(cat .env)"];
    expect(await others(project, ["ask"], shows)).toEqual([]);
  });

  test("has no lasting answer where the values could be shown", async () => {
    const user = scriptedUser("Deny once");
    const { gate } = await openProject({ mode: "default", ask: user.ask });
    await gate.authorize(bash("dotenv -- frobnicate"));
    expect(user.questions[0].choices.filter(({ label }) => /^(?:Always allow|Allow for)/.test(label))).toEqual([]);
  });

  test("is covered by a rule about reading the file", async () => {
    const rule = { effect: "read", path: ".env.production" };
    expect(await (await openProject({ rules: [{ action: "allow", ...rule }] })).verdict("npm run live")).toBe("allow");
    const denying = await openProject({ rules: [{ action: "deny", effect: "read", path: ".env" }] });
    expect(await denying.verdict("npm run dev")).toBe("deny");
  });
});

describe("an environment file from the template", () => {
  test("is an edit only while it replaces nothing", async () => {
    const project = await openProject({ mode: "acceptEdits" });
    const creates = [
      "cp .env.example .env.test",
      "cat .env.example > .env.test",
      "cp -n .env.example .env",
      "[ -f .env ] || cp .env.example .env",
      "if [ ! -f .env ]; then cp .env.example .env; fi",
      "[[ -e .env ]] || cp .env.example .env",
    ];
    expect(await others(project, ["allow"], creates)).toEqual([]);
    const held = [
      "cp -s .env.example .env.test",
      "cp --link .env.example .env.test",
      "cp .env.example .env",
      "cat .env.example >> .env",
      "[ -f .env ] && cp .env.example .env",
      "[ -f .env ] || true; cp .env.example .env",
      "[ -f .env.plain ] || cp .env.example .env",
      "cp README.md .env.test",
      "echo A=1 >> .env.example; cp .env.example .env.test",
      "(cat .env.example; echo A=1) > .env.test",
      "cp .env.example .env.test; echo A=1 >> .env.test",
      "ln -s .env.example .env.test",
      "cp .env.example ~/.env",
      "cp .env.example .envrc",
    ];
    expect(await others(project, ["ask"], held)).toEqual([]);
    await project.perform(write(".env.example", "NODE_OPTIONS=x\n"));
    expect(await project.verdict("cp .env.example .env.test")).toBe("ask");
  });
});

describe("version managers", () => {
  test("only select tools", async () => {
    const commands = [
      'eval "$(mise activate bash)" && make test',
      'eval "$(~/.local/bin/mise activate zsh --shims)"; npm test',
      "source ~/.nvm/nvm.sh && nvm use 22 && npm test",
      'export NVM_DIR="$HOME/.nvm"; [ -s "$NVM_DIR/nvm.sh" ] && \\. "$NVM_DIR/nvm.sh"; nvm use >/dev/null; npm test',
      'export PYENV_ROOT="$HOME/.pyenv"; export PATH="$PYENV_ROOT/bin:$PATH"; eval "$(pyenv init -)"; pytest',
      'eval "$(rbenv init - zsh 2>/dev/null)"; make test',
      "eval $(opam env) && dune build",
      '. "$HOME/.cargo/env" && cargo test',
      "source ~/miniconda3/etc/profile.d/conda.sh && conda activate shop && pytest",
      'source "$HOME/.sdkman/bin/sdkman-init.sh" && sdk use java 21-tem && make test',
      'source "$(brew --prefix nvm)/nvm.sh"; npm test',
      'export PATH="$(go env GOPATH)/bin:$PATH"; golangci-lint run',
      'ls "$(go env GOMODCACHE)/github.com"',
      'grep -rn Vec "$(rustc --print sysroot)/lib/rustlib/src"',
    ];
    expect(await others(await openProject(), ["allow"], commands)).toEqual([]);
  });

  test("are held when the call steers what they would run", async () => {
    const commands = [
      "NVM_DIR=/tmp/x; source ~/.nvm/nvm.sh",
      "NVM_DIR=/tmp/x source ~/.nvm/nvm.sh",
      "SDKMAN_DIR=/tmp/x; source ~/.sdkman/bin/sdkman-init.sh",
      "source ~/.nvm/nvm.sh; NVM_DIR=/tmp/x; nvm use 22",
      'PYENV_HOOK_PATH=/tmp/x eval "$(pyenv init -)"',
      "PYENV_ROOT=/tmp/x pytest",
      "PATH=/tmp/x:$PATH; source ~/.nvm/nvm.sh",
      'PATH=/tmp/x eval "$(pyenv init -)"',
      "PATH=/tmp/x source <(fnm env)",
      "grep() { rm -rf notes; }; source ~/.nvm/nvm.sh",
    ];
    expect(await others(await openProject(), ["review"], commands)).toEqual([]);
  });

  test("are held once what they run is not what was installed", async () => {
    const project = await openProject({ ask: scriptedUser("Allow once").ask, config: { classifier: "off" } });
    const commands = [
      "echo 'rm -rf notes' >> ~/.nvm/nvm.sh; source ~/.nvm/nvm.sh",
      'mise() { echo "rm -rf notes"; }; eval "$(mise activate bash)"',
      'eval "$(mise activate bash; cat mine.sh)"',
      'eval "$(./mise activate bash)"',
      'PATH=/tmp:$PATH; eval "$(pyenv init -)"',
      "source ~/miniconda3/bin/activate /tmp/env",
      "asdf env node",
      "NVM_DIR=/tmp; source $NVM_DIR/nvm.sh",
      'rm -rf "$(go env GOMODCACHE)"',
    ];
    expect(await others(project, ["ask", "deny"], commands)).toEqual([]);
    await project.perform(bash("echo : >> ~/.nvm/nvm.sh"));
    expect(await project.verdict("source ~/.nvm/nvm.sh")).toBe("ask");
  });
});
