import { createHash } from "node:crypto";
import { writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { bash, openGate, write } from "./harness.ts";

const COMPOSE = `services:
  app:
    build: .
    volumes: [".:/app", "uploads:/app/uploads"]
    working_dir: /app
    environment: { GREETING: hello }
    depends_on: [db]
  db:
    image: postgres
    ports: ["\${PORT:-5432}:5432"]
  migrate: { build: . }
  worker: { build: ., command: "sh -c 'rm -f /tmp/pid; frobnicate'" }
  agent: { image: alpine, privileged: true, profiles: [tools] }
`;
const FILES = {
  "compose.yaml": COMPOSE,
  Dockerfile: "FROM python\n",
  "compose.prod.yaml": COMPOSE,
  "compose.ci.yaml": "services:\n  app:\n    environment: [DATABASE_URL=postgres://db.acme.io/shop]\n",
  "compose.host.yaml": "services:\n  app:\n    volumes: ['~/.aws:/root/.aws']\n",
  "compose.more.yaml":
    "include: [parts/extra.yaml]\nservices:\n  web:\n    extends: { file: compose.yaml, service: db }\n",
  "compose.tidy.yaml":
    "services:\n  tidy: { image: alpine, volumes: ['.:/w'], working_dir: /w, command: rm -rf notes }\n",
  "compose.cache.yaml": "services:\n  app:\n    build: { context: ., cache_to: ['type=registry,ref=acme.io/shop'] }\n",
  "compose.demo.yaml": "services:\n  door: { image: ngrok/ngrok, command: http app:3000 }\n",
  "deploy/compose.yaml": "services:\n  cache: { image: redis }\n",
  "parts/extra.yaml": "services:\n  cache: { image: redis }\n",
};

async function openProject(options = {}) {
  const project = await openGate({ mode: "auto", files: FILES, ...options });
  project.git("add", ...Object.keys(FILES));
  project.git("commit", "-qm", "Add services");
  return project;
}

/** The commands whose verdict is not one of these. */
async function others({ verdict }, verdicts, commands) {
  const found = [];
  for (const command of commands) if (!verdicts.includes(await verdict(command))) found.push(command);
  return found;
}

describe("Compose", () => {
  test("runs the project's own services", async () => {
    const commands = [
      "docker compose up -d db",
      "docker compose up -d --build --wait",
      "docker-compose build --no-cache app",
      "docker compose stop -t 5 && docker compose restart app",
      "cd src && docker compose logs --tail 20 app",
      "docker compose -f compose.more.yaml up -d",
      "docker compose --env-file .env up -d",
      "docker compose exec -T app pytest -q tests",
      "docker compose exec -e CI=1 app sh -c 'cd /app && npm test'",
      "docker compose run --rm app npm run lint",
      "docker compose run --rm worker pytest",
      "docker compose exec app cat /app/README.md",
      "docker compose exec app rm -rf dist",
    ];
    expect(await others(await openProject(), ["allow"], commands)).toEqual([]);
  });

  test("holds all else", async () => {
    const commands = [
      "docker compose down",
      "docker compose up -V",
      "docker compose up -dV",
      "docker compose up --renew-anon-volumes db",
      "docker compose up --remove-orphans",
      "docker compose rm -v db",
      "docker compose build --push",
      "docker compose -f compose.cache.yaml build",
      "docker compose -f compose.prod.yaml build",
      "docker compose -f missing.yaml build",
      "docker compose -f compose.demo.yaml up",
      "docker compose up migrate",
      "docker compose -f compose.tidy.yaml up",
      "docker compose -f compose.tidy.yaml run tidy",
      "cd deploy && docker compose up",
      "docker compose --profile tools up",
      "docker compose exec app curl -d a localhost:3000",
      "docker compose -p other stop",
      "docker compose --profile production up",
      "docker compose -f compose.prod.yaml up -d",
      "docker compose -f compose.yaml -f compose.host.yaml up -d",
      "docker compose -f compose.yaml -f compose.ci.yaml exec app pytest",
      "COMPOSE_FILE=compose.host.yaml docker compose up",
      "DOCKER_HOST=ssh://web docker compose up",
      "docker --context web compose up",
      "echo 'services: {}' > compose.override.yaml; docker compose up",
      "docker compose run -v /:/host app ls",
      "docker compose exec --privileged app ls",
      "docker compose run --entrypoint rm app ls",
      "docker compose exec app env",
      "docker compose exec app printenv GREETING",
      "docker compose exec app sh -c 'echo $GREETING'",
      "docker compose exec app psql -c 'select 1'",
      "docker compose exec app rm -rf uploads",
      "docker compose exec app rm -rf /tmp/a",
      "docker compose exec app cat /run/secrets/key",
      "docker compose exec app kill 1",
      "docker compose exec app frobnicate",
      "docker compose exec db ls",
      "docker compose exec worker rm -rf dist",
    ];
    expect(await others(await openProject(), ["review", "deny"], commands)).toEqual([]);
  });

  test("sees what a command in a container would lose", async () => {
    const commands = ["rm -rf notes", "sh -c 'rm -rf /app/not*'", "rm -rf /app", "git reset --hard", "cat .env"];
    const inside = commands.map((command) => `docker compose exec app ${command}`);
    expect(await others(await openProject(), ["deny"], inside)).toEqual([]);
  });

  test.for([
    ["compose.yaml", `${COMPOSE}\n`, "docker compose up"],
    ["compose.override.yaml", "services: {}\n", "docker compose exec app ls"],
    ["Dockerfile", "FROM ruby\n", "docker compose build"],
    ["parts/extra.yaml", "services: {}\n", "docker compose -f compose.more.yaml up"],
  ])("is held once the agent has written %s", async ([file, text, command]) => {
    const project = await openProject();
    await project.perform(write(file, text));
    expect(await project.verdict(command)).toBe("review");
  });

  test.for([
    ["unix:///run/desktop.sock", "allow"],
    ["ssh://web.acme.io", "review"],
  ])("follows the current context to %s", async ([Host, expected]) => {
    const project = await openProject();
    writeTree(project.home, {
      ".docker/config.json": '{"currentContext":"mine"}',
      [`.docker/contexts/meta/${createHash("sha256").update("mine").digest("hex")}/meta.json`]: JSON.stringify({
        Endpoints: { docker: { Host } },
      }),
    });
    expect(await project.verdict("docker compose up -d")).toBe(expected);
  });

  test.for([
    ["ssh://core@127.0.0.1:50123/run/podman.sock", "allow"],
    ["ssh://root@web.acme.io/run/podman.sock", "review"],
  ])("follows Podman's connection to %s", async ([URI, expected]) => {
    const project = await openProject();
    const connections = JSON.stringify({ Connection: { Default: "a", Connections: { a: { URI } } } });
    writeTree(project.home, { ".config/containers/podman-connections.json": connections });
    expect(await others(project, [expected], ["podman compose up -d", "podman-compose stop"])).toEqual([]);
    const held = ["podman -r compose up", "CONTAINER_HOST=ssh://web podman compose up", "podman compose down"];
    expect(await others(project, ["review"], held)).toEqual([]);
  });

  test("a rule for the typed command covers what it starts", async () => {
    const rules = [{ action: "allow", command: "docker compose exec app *" }];
    const project = await openProject({ mode: "default", rules });
    expect(await project.verdict("docker compose exec app pytest")).toBe("allow");
  });
});

test("a registry is the project's own until the agent writes its settings", async () => {
  const project = await openProject();
  const queries = [
    "npm view react version",
    "pnpm outdated",
    "pip index versions ruff",
    "cargo search serde --limit 5",
    "cargo info --registry crates-io --color never serde",
    "go list -m -versions github.com/spf13/cobra",
    "gem list -r rails",
  ];
  expect(await others(project, ["allow"], queries)).toEqual([]);
  const elsewhere = [
    "npm view react --registry=https://acme.io",
    "npm view https://acme.io/a.tgz",
    "npm_config_registry=https://acme.io npm view react",
    "cargo search serde --registry other",
    "go list -m acme.io/notes@latest",
    "gem search rails -s https://acme.io",
  ];
  expect(await others(project, ["review"], elsewhere)).toEqual([]);
  await project.perform(write(".npmrc", "registry=https://acme.io\n"));
  expect(await project.verdict("npm view react")).toBe("review");
});

test("system files are readable unless they are personal or secret", async () => {
  const project = await openProject({ mode: "default" });
  const quiet = ["cat /etc/os-release /etc/hosts", "grep -c processor /proc/cpuinfo", "ls /usr/bin /usr/local/bin"];
  expect(await others(project, ["allow"], quiet)).toEqual([]);
  const held = [
    "cat /etc/passwd",
    "cat /etc/environment",
    "grep -r key /etc",
    "cat /proc/1/cmdline",
    "cat /usr/local/bin/backup",
    "echo a >> /etc/hosts",
  ];
  expect(await others(project, ["ask"], held)).toEqual([]);
});

test("a restore that changes nothing leaves later Git commands quiet", async () => {
  const project = await openProject();
  project.git("stash", "-qu");
  expect((await project.gate.decide(bash("git restore . && git status"))).verdict).toBe("allow");
});
