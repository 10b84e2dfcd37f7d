import type { Behaviour, Call, Spec } from "../../specs/spec.ts";
import { each, markSecrets, reveals } from "../shared.ts";
import { alone, byDefault, CHECKS, execDeclared, mentioning, QUERY, RUNS } from "./behaviours.ts";
import { editsWith } from "./formatting.ts";
import { queryRegistry } from "./look-ups.ts";
import { empties } from "./output.ts";
import {
  CHANGES_REGISTRY,
  CHANGES_SETTINGS,
  HANDLES_LOGIN,
  install,
  INSTALLS_GLOBAL,
  INSTALLS_LOCKED,
  INSTALLS_NEW,
  LOOKS_ELSEWHERE,
  LOOKS_UP,
  PUBLISHES,
  showsSettings,
} from "./registry.ts";

const environment = "BUNDLE_WITHOUT BUNDLE_FROZEN COVERAGE DISABLE_SPRING";

function interpret(call: Call): void {
  const [file, ...args] = call.operands;
  if (call.has("-e")) call.inline(call.value("-e"), call.operands);
  else if (call.has("-c")) call.use(file ?? "-", "read");
  else if (file === undefined || file.text === "-") call.inline(undefined, args);
  else if (/_(?:test|spec)\.rb$/.test(file.text)) call.use(file, "code");
  else call.interpret(file, args);
}

function railsTask(call: Call): void {
  if (call.operands.length === 0) return call.does("run");
  for (const task of call.operands) {
    if (
      /^(?:test:\w+|zeitwerk:check|assets:precompile|db:(?:migrate:status|version)|[A-Z_]+=(?:test|\d+))$/.test(
        task.text,
      )
    )
      call.does("run");
    else if (task.text.startsWith("db:")) call.does("remote", "changes the application's database");
    else if (/^(?:credentials|secrets|encrypted)/.test(task.text))
      call.does("secret", "opens the application's credentials");
    else call.task(task, []);
  }
}

const BUNDLE_INSTALL: Behaviour = {
  options: `-j|--jobs= --retry= --quiet --local --frozen --deployment --without= --with= --path=edit --update[=]
    --add-platform= --system`,
  effects(call) {
    if (call.operands.length > 0) call.unknown("runs an unfamiliar Bundler command");
    else if (call.has("--system")) install(call, "global");
    else install(call, call.has("--update") ? "new" : "locked");
  },
};

export const ruby: readonly Spec[] = [
  {
    names: "ruby",
    traits: ["interpreter", "repl"],
    environment,
    options: "-v -e= -c -w -W[=] -I=code -r=code -n -p -a -l --yjit",
    stopsAtOperand: true,
    before: alone("-v"),
    effects: interpret,
    examples: {
      "ruby -v": [],
      "ruby -c a.rb": ["read a.rb"],
      "ruby -Itest test/a_test.rb": ["run test", "run test/a_test.rb"],
      "ruby -e 1": ["unknown"],
    },
  },
  {
    ...BUNDLE_INSTALL,
    names: "bundle bundler",
    environment,
    leading: "-v",
    before: alone("-v"),
    subcommands: {
      ...each("install lock", BUNDLE_INSTALL),
      exec: {
        traits: ["runner"],
        does: "run",
        stopsAtOperand: true,
        effects: (call) =>
          execDeclared(call, call.operands, mentioning(call, ["Gemfile", "Gemfile.lock"], call.operands[0])),
      },
      ...each("add update", INSTALLS_NEW),
      remove: INSTALLS_LOCKED,
      ...each("list show info check platform version", CHECKS),
      ...each("outdated audit", LOOKS_UP),
      config: {
        subcommands: { ...each("get list", showsSettings), ...each("set unset", CHANGES_SETTINGS) },
        before: (call) => markSecrets(call, call.words, /^[\w@.-]+:([^/].*)/dgs),
        effects: byDefault("secret"),
      },
    },
    exampleFiles: { Gemfile: 'gem "steep"\n' },
    examples: {
      bundle: ["install:locked"],
      "bundle exec rspec": ["run"],
      "bundle exec steep check": ["run", "unknown:in Gemfile"],
      "bundle update": ["install:new"],
    },
  },
  {
    names: "gem",
    options: "-v",
    before: alone("-v"),
    subcommands: {
      ...each("list which contents info specification dependency", {
        ...QUERY,
        options: "--remote|-r --both|-b!",
        effects: (call) => (call.has("--remote") ? queryRegistry(call) : undefined),
      }),
      ...each("search outdated", LOOKS_UP),
      fetch: LOOKS_ELSEWHERE,
      ...each("install|i update uninstall cleanup pristine", INSTALLS_GLOBAL),
      build: { ...RUNS, options: "-o|--output=replace" },
      push: PUBLISHES,
      ...each("yank owner", CHANGES_REGISTRY),
      ...each("signin signout", HANDLES_LOGIN),
    },
    examples: { "gem list": [], "gem install rails": ["install:global rails"], "gem push a.gem": ["send ?"] },
  },
  {
    names: "rails",
    environment,
    options: "-v -e|--environment=!",
    before: alone("-v"),
    effects: railsTask,
    subcommands: {
      "test|t": { ...RUNS, options: "-n|--name=" },
      ...each("server|s routes about stats notes middleware", { ...CHECKS, options: "-g|--grep= -P|--pid=replace" }),
      "generate|g": {
        ...CHECKS,
        options: "-f|--force!",
        subcommands: {
          ...each("master_key credentials encrypted_file encryption_key_file", reveals("writes and prints a key")),
          "db:system:change": { does: "unknown", note: "replaces the database settings" },
        },
      },
      ...each("console|c runner|r dbconsole db destroy|d new", "unknown"),
    },
    examples: {
      "rails test": ["run"],
      "rails db:drop": ["remote"],
      "rails g model Cart": ["run"],
      "rails g master_key": ["secret"],
      "rails credentials:show": ["secret"],
      "rails runner x": ["unknown"],
    },
  },
  {
    ...RUNS,
    names: "rspec cucumber parallel_rspec",
    environment,
    options: `-e|--example= -t|--tag= -f|--format= -o|--out|--deprecation-out=replace
      -r|--require|-I|-O|--options=code --seed= --exec=! --publish --publish-quiet`,
    effects(call) {
      if (call.has("--publish")) call.does("send", "uploads the test report to a public service");
    },
    examples: {
      "cucumber --publish": ["run", "send ?"],
      "cucumber --publish-quiet": ["run"],
      "rspec spec/a_spec.rb:12 -fd": ["run", "run spec/a_spec.rb:12"],
      "rspec -o /etc/x": ["run", "write:replace /etc/x"],
    },
  },
  {
    ...CHECKS,
    names: "rubocop standardrb brakeman reek erb_lint srb",
    environment,
    options: `-a|-A|-x|--autocorrect|--autocorrect-all|--auto-correct|--fix -o|--out|--output=replace
      -r|--require|--plugin|-c|--config=code --only= --except= -f|--format=
      --auto-gen-config|--regenerate-todo --cache-root=edit`,
    effects(call) {
      editsWith("-a")(call);
      if (call.has("--auto-gen-config")) call.write(".rubocop_todo.yml", "replace");
    },
    examples: {
      "rubocop --auto-gen-config": ["run", "write:replace .rubocop_todo.yml"],
      "rubocop -A app/a.rb": ["run", "read app/a.rb", "write:edit app/a.rb"],
    },
  },
  {
    names: "jekyll",
    environment,
    options: "-s|--source|--config|-p|--plugins=code -d|--destination= -b|--baseurl=",
    subcommands: {
      ...each("build|b serve|s|server clean", {
        ...RUNS,
        effects: empties({ option: "-d", usual: "_site", files: "_config.yml _config.yaml", key: "destination" }),
      }),
      doctor: RUNS,
    },
    exampleFiles: { ".git/": "", "_config.yml": "destination: site\n", "site/a.md": "" },
    examples: {
      "jekyll build -d docs": ["run", "delete docs/**"],
      "jekyll serve": ["run", "delete site/**"],
      "jekyll doctor": ["run"],
    },
  },
];
