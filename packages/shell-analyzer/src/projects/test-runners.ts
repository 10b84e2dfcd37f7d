import type { Command } from "../model/effect.ts";

export interface TestRunner {
  /** Matches a command's words. */
  readonly command: RegExp;
  /** Its settings, those that win first. `%` stands for the name of the environment. */
  readonly settings: readonly string[];
  /** The variables by which its framework chooses the environment, and with it the database. */
  readonly selectors?: readonly string[];
  /** Set for a build that also runs the tests, and whose tool opens no environment file. */
  readonly builds?: true;
}

const JVM = {
  settings: ["application-%", "application"].flatMap((name) =>
    ["test", "main"].map((folder) => `src/${folder}/resources/${name}.{properties,yml,yaml}`),
  ),
  selectors: ["SPRING_PROFILES_ACTIVE"],
};

const RUNNERS: readonly TestRunner[] = [
  {
    command:
      /^(?:vitest(?! list)|jest|mocha|_mocha|ava|tap|uvu|karma|jasmine|cucumber-js|cypress run|(?:playwright|bun|deno|react-scripts) test|(?:node|tsx)(?: .*)? --test)(?: |$)/,
    settings: ["vitest.config", "vitest.setup", "vite.config", "jest.config", "jest.setup"].flatMap((name) =>
      ["ts", "mts", "js", "mjs", "cjs"].map((ending) => `${name}.${ending}`),
    ),
  },
  {
    command:
      /^(?:pytest|py\.test|python:unittest|nose2|tox(?!.* -e ?(?!py|test|unit|integ)\w)|behave|django-admin test)(?: |$)/,
    settings: [
      "pytest.ini",
      "pytest.toml",
      "pyproject.toml",
      "tox.ini",
      "setup.cfg",
      "conftest.py",
      "tests/conftest.py",
    ],
  },
  {
    command:
      /^(?:rspec|cucumber|parallel_(?:rspec|test)|(?:rails|rake)(?: .*)? (?:test|spec)(?::\S+)?|ruby .*_(?:test|spec)\.rb)(?: |$)/,
    settings: ["config/database.yml"],
    selectors: ["RAILS_ENV", "RACK_ENV"],
  },
  {
    command: /^(?:phpunit|pest|paratest|behat|codecept run|artisan dusk)(?: |$)/,
    settings: ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"],
    selectors: ["APP_ENV", "ENV"],
  },
  { command: /^mix (?:test|coveralls\S*|precommit)(?: |$)/, settings: ["config/%.exs"], selectors: ["MIX_ENV"] },
  { command: /^(?:mvnw?|gradlew?|sbt)(?: .*)? (?:\S*:)?(?:test\w*|\w+Test|integration-test)(?: |$)/, ...JVM },
  {
    command: /^(?:mvnw?|gradlew?)(?: .*)? (?:\S*:)?(?:package|verify|install|build|check)(?: |$)/,
    ...JVM,
    builds: true,
  },
  {
    command: /^(?:(?:go|cargo|dotnet|swift|dart) test|cargo (?:nextest|llvm-cov|tarpaulin)|gotestsum|ginkgo)(?: |$)/,
    settings: [],
  },
];

const RUNS_NONE =
  /^go test.* -c(?: |$)| (?:--collect-only|--co|--no-run|--listTests|--list-tests|-DskipTests(?:=true)?|-Dmaven\.test\.skip(?:=true)?|-x test)(?: |$)/;
const NAMED_FOR_TESTS = /(?:^|[^a-z])(?:tests?|specs?|e2e)(?:$|[^a-z])/;
const NAMED_OTHERWISE = /lint|fmt|format|types|typecheck|build|compile|gen(?:erate)?\b/;

/** The way in which a command runs tests, if it does. Code that was not read goes by what it and its scripts are called. */
export function testRunnerOf({ words, via, cwd = "" }: Command, isUnread: boolean): TestRunner | undefined {
  const line = words.join(" ");
  if (RUNS_NONE.test(line)) return undefined;
  const known = RUNNERS.find(({ command }) => command.test(line));
  if (known || !isUnread) return known;
  const script = via.findLast(({ kind }) => kind === "script")?.words ?? [];
  const name = [words, script].map((some) => some.slice(0, 3).join(" ").replaceAll(cwd, "")).join(" ");
  return NAMED_FOR_TESTS.test(name) && !NAMED_OTHERWISE.test(name)
    ? {
        command: NAMED_FOR_TESTS,
        settings: RUNNERS.flatMap(({ settings }) => settings),
        selectors: ["RAILS_ENV", "MIX_ENV"],
      }
    : undefined;
}
