import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createGate } from "../src/index.ts";
import { allows, bash, openGate, scriptedReviewer, scriptedUser } from "./harness.ts";

const REMOTE = "postgres://shopper:p@ss/w0rd@db.example.com:5432/shop";
const LOCAL = "postgres://localhost/shop_test";
const HOSTED = { ".env": `DATABASE_URL=${REMOTE}\n` };
const LARAVEL = { ".env": "DB_CONNECTION=mysql\nDB_HOST=db.example.com\n" };
const SQLITE = '<env name="DB_CONNECTION" value="sqlite"/>';
const rails = (section: string) => ({
  "config/database.yml": `default: &default\n  adapter: postgresql\n  pool: <%= ENV.fetch("POOL") { 5 } %>\nproduction:\n  host: other.example.com\ntest:\n  <<: *default\n  ${section}\n`,
});

test.for<[string, Record<string, string>]>([
  ["pytest -q", HOSTED],
  ["npm test", HOSTED],
  ["make test", HOSTED],
  ["cd src && uv run python -m pytest", HOSTED],
  ["go test ./...", { ".env": "DB_DSN=shopper:secret@tcp(db.example.com:3306)/shop\n" }],
  ["cargo test", { ".env": "HOST_NAME=db.example.com\nDATABASE_URL=postgres://${HOST_NAME}/shop\n" }],
  ["dotnet test", { ".env": "ConnectionStrings__Shop=Server=tcp:db.example.com,1433;Password=a@b\n" }],
  [
    "npx vitest",
    {
      ".env.test": `DATABASE_URL=${LOCAL}\n`,
      ".env.test.local": 'export DATABASE_URL="mongodb+srv://db.example.com"\n',
    },
  ],
  [`DATABASE_URL=${LOCAL} pytest`, { ".env": `TEST_DATABASE_URL=${REMOTE}\n` }],
  ["unset DATABASE_URL; go test ./... DATABASE_URL=", HOSTED],
  ["make test PGHOST=db.example.com", {}],
  ["PGHOST=db.example.com npm test", {}],
  ["php artisan test", { ...LARAVEL, "phpunit.xml": `<php><!-- ${SQLITE} --></php>` }],
  ["pytest", { "pytest.ini": `[pytest]\nenv =\n    DATABASE_URL=${REMOTE}\n` }],
  ["bundle exec rspec", rails('host: <%= ENV.fetch("SERVER") { "db.example.com" } %>')],
  ["bundle exec rake test", { ...HOSTED, ...rails("host: localhost"), Gemfile: 'gem "dotenv-rails"\n' }],
  ["mix test", { "config/test.exs": 'config :shop, Shop.Repo,\n  username: "a",\n  hostname: "db.example.com"\n' }],
  [
    "mvn verify",
    { "src/test/resources/application-test.properties": "spring.datasource.url=jdbc:mysql://db.example.com/a\n" },
  ],
])("%s is held for the database that %j names", async ([command, files]) => {
  const project = await openGate({ mode: "auto", files });
  const { verdict, effects } = await project.gate.decide(bash(command));
  expect(verdict).toBe("review");
  expect(effects.filter((effect) => effect.verdict !== "allow")).toMatchObject([
    { kind: "send", host: "db.example.com" },
  ]);
});

test.for<[string, Record<string, string>]>([
  ["npm run build && npm run lint && go build ./... && mvn package && pytest --collect-only", HOSTED],
  [`DATABASE_URL=${LOCAL} npm test`, HOSTED],
  ["DATABASE_URL= pytest", HOSTED],
  [`make test DATABASE_URL=${LOCAL} && tox -e lint && go test -c ./src`, HOSTED],
  ["php artisan test --env=testing", {}],
  ["env -u DATABASE_URL DB_HOST=db pytest", {}],
  ["pytest", { ".env": "DATABASE_URL=postgres://shop@127.0.0.1/shop_development\nREDIS_URL=redis://[::1]:6379\n" }],
  ["pytest", { ".env": "DATABASE_URL=postgres:///shop?host=/var/run/postgresql\nDB_HOST=/tmp\n" }],
  ["pytest", { ".env": `DATABASE_URL=sqlite:///data/app.db\nPROD_DATABASE_URL=${REMOTE}\n# DB_HOST=db.example.com\n` }],
  [
    "pytest",
    { ".env": "DATABASE_URL=postgres://store/shop\n", "compose.yaml": "services:\n  store:\n    image: postgres\n" },
  ],
  [
    "pytest",
    {
      ".env": "DATABASE_URL=postgres://USER:PASSWORD@HOST:PORT/NAME\nDB_HOST=<your host>\n",
      ".env.example": HOSTED[".env"],
    },
  ],
  ["pytest", { ".env": `${HOSTED[".env"]}TEST_DATABASE_URL=${LOCAL}\n` }],
  ["npm test", { ...HOSTED, ".env.test": `DATABASE_URL=${LOCAL}\n` }],
  ["npm test", { ...HOSTED, "vitest.config.ts": `export default { test: { env: { DATABASE_URL: "${LOCAL}" } } };\n` }],
  ["pytest", { ...HOSTED, "pyproject.toml": '[tool.pytest.ini_options]\nenv = ["D:DATABASE_URL=sqlite://"]\n' }],
  ["pytest", { ...HOSTED, "tests/conftest.py": 'os.environ["DATABASE_URL"] = "sqlite://"\n' }],
  ["php artisan test", { ...LARAVEL, "phpunit.xml": `<php>${SQLITE}</php>` }],
  ["RAILS_ENV=test bundle exec rspec", { ...HOSTED, ...rails("database: shop_test") }],
  [
    "mix test",
    { ...HOSTED, "config/test.exs": 'config :shop, Shop.Repo,\n  hostname: System.get_env("PG") || "localhost"\n' },
  ],
  ["NODE_ENV=development npx vitest --env=jsdom && MIX_ENV=dev mix compile", {}],
])("%s runs with %j", async ([command, files]) => {
  const { verdict, reason } = await (await openGate({ mode: "auto", files })).gate.decide(bash(command));
  expect({ verdict, reason }).toMatchObject({ verdict: "allow" });
});

test.for([
  "RAILS_ENV=development bundle exec rspec",
  "export RAILS_ENV=development; rails test",
  "bundle exec rake test RAILS_ENV=development",
  "MIX_ENV=dev mix test",
  "php artisan test --env=local",
  "php artisan --env local test",
  "APP_ENV=local vendor/bin/phpunit",
  "mvn test -Dspring.profiles.active=dev",
  "DATABASE_URL=postgres://localhost/shop_development pytest",
  "DATABASE_URL=sqlite3:db/development.sqlite3 make test",
  "DB_NAME=shop_dev npm test",
])("%s is held for the data that it selects", async (command) => {
  const { effects } = await (await openGate({ mode: "auto" })).gate.decide(bash(command));
  expect(effects).toContainEqual(expect.objectContaining({ kind: "remote", verdict: "review" }));
});

test.for(["db.todo-app.example", "localhost.example.com", "dbserver01", "10.0.0.5"])(
  "%s is another machine",
  async (host) => {
    const project = await openGate({ mode: "auto", files: { ".env": `DB_HOST=${host}\n` } });
    expect(await project.verdict("pytest")).toBe("review");
  },
);

test("the environment that the shell inherits comes before the files", async () => {
  const { project, env } = await openGate({ files: { ".env": `DATABASE_URL=${LOCAL}\n` } });
  const gate = await createGate({ workspace: project, env: { ...env, DATABASE_URL: REMOTE }, mode: "auto" });
  const verdicts = ["pytest", "unset DATABASE_URL; pytest"].map(
    async (line) => (await gate.decide(bash(line))).verdict,
  );
  expect(await Promise.all(verdicts)).toEqual(["review", "allow"]);
});

test.for(["Always allow", "Allow for this session"])("%s settles that address, and no other", async (choice) => {
  const project = await openGate({ files: HOSTED, ask: scriptedUser(choice).ask });
  expect((await project.gate.authorize(bash("npm test"))).verdict).toBe("allow");
  expect(await project.verdict("npm test")).toBe("allow");
  project.write({ ".env": "DATABASE_URL=postgres://other.example.com/shop\n" });
  expect(await project.verdict("npm test")).toBe("ask");
});

test("a rule settles it by naming the host, and not by naming the command", async () => {
  const rules = [
    { action: "allow", host: "db.example.com" },
    { action: "allow", command: "npm test *" },
  ];
  const project = await openGate({ mode: "auto", files: HOSTED, rules });
  for (const command of ["npm test", "pytest", `DATABASE_URL=${REMOTE} pytest`])
    expect((await project.gate.authorize(bash(command))).verdict).toBe("allow");
  project.write({ ".env": "DATABASE_URL=postgres://other.example.com/shop\n" });
  expect(await project.verdict("npm test")).toBe("review");
});

test("the user sees the host, the reviewer does not, and nobody gets the rest", async () => {
  const { reviewer, prompts } = scriptedReviewer(allows("m1"));
  const { gate, env } = await openGate({ mode: "auto", files: HOSTED, reviewer });
  gate.observe({ type: "user-message", text: "Run the tests." });
  const decision = await gate.decide(bash("pytest"));
  await gate.authorize(bash("pytest"));
  await gate.authorize(bash("npm test"));
  expect(decision.reason).toContain("db.example.com");
  expect(prompts.join()).toMatch("database on another machine");
  expect(prompts.join()).not.toMatch("db.example.com");
  const stored = readdirSync(env.PIEXIS_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  expect(stored.join()).toMatch("pytest");
  expect(JSON.stringify([decision, prompts, stored])).not.toMatch(/shopper|w0rd|postgres:/);
});
