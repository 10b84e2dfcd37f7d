import type { Call, Spec, Word } from "../../specs/spec.ts";
import { each, markSecrets, reveals } from "../shared.ts";
import { alone, CHECKS, RUNS, sameAs } from "./behaviours.ts";
import { editsUnless } from "./formatting.ts";
import { field, readManifest, stringsOf } from "./manifests.ts";
import { installsInto } from "./output.ts";
import { CHANGES_SETTINGS, install, INSTALLS_GLOBAL, INSTALLS_LOCKED, INSTALLS_NEW, LOOKS_UP } from "./registry.ts";

const environment =
  "XDEBUG_MODE COMPOSER_MEMORY_LIMIT COMPOSER_NO_INTERACTION COMPOSER_PROCESS_TIMEOUT PHP_CS_FIXER_IGNORE_ENV";

const manifestOf = ({ cwd, disk }: Call) => (cwd === undefined ? undefined : disk.findUp(cwd, ["composer.json"]));

/** Follows a script of `composer.json`. Says whether there is one. */
function followScript(call: Call, name: string, args: readonly Word[]): boolean {
  const file = manifestOf(call);
  if (file === undefined) return false;
  const manifest = readManifest(call, file);
  if (manifest === undefined && call.disk.changed(file)) call.unknown("runs a script that an earlier step changes");
  const steps = stringsOf(field(manifest, "scripts", name));
  for (const step of steps) {
    if (/^[\w\\]+::\w+$|^@putenv (?:XDEBUG_MODE|APP_ENV)=/.test(step))
      call.emit({ kind: "unknown", note: `runs ${step}`, origin: { kind: "file", file }, given: [] });
    else {
      const body = step
        .replace(/^@(?=php |composer )/, "")
        .replace(/^@/, "composer run-script ")
        .replace(/ @(?:additional|no_additional)_args/, "");
      call.script(file, body.replace(/^(composer run-script \S+) /, "$1 -- "), { cwd: `${file}/..`, append: args });
    }
  }
  return steps.length > 0;
}

function runScript(call: Call): void {
  const [name, ...args] = call.operands;
  if (name !== undefined && !followScript(call, name.text, args)) call.task(name, args);
}

function runEvents(call: Call, events: readonly string[]): void {
  if (!call.has("--no-scripts")) for (const event of events) followScript(call, event, []);
}

function markLogin(call: Call): void {
  const at = call.operands.findIndex(({ text }) => /^(?:http-basic|bearer|\w+-(?:oauth|token))\./.test(text));
  if (at >= 0) markSecrets(call, call.operands.slice(at + 1).slice(-1));
}

const AUTOLOAD_EVENTS = ["pre-autoload-dump", "post-autoload-dump"];

function interpret(call: Call): void {
  const setting = call
    .values("-d")
    .find(
      ({ text }) =>
        !/^(?:memory_limit|error_reporting|display_errors|max_execution_time|xdebug\.mode|pcov\.enabled)=/.test(text),
    );
  if (setting) call.unknown("changes a PHP setting that can load code", setting);
  const [file, ...args] = call.operands;
  if (call.has("-i")) call.does("secret", "prints the whole environment");
  else if (call.has("-r")) call.inline(call.value("-r"), call.operands);
  else if (call.has("-l")) for (const word of call.operands) call.use(word, "read");
  else if (call.has("-S")) call.use(file ?? ".", "code");
  else if (file === undefined || call.dashes === 0) call.inline(undefined, []);
  else if (/^(?:\.\/)?vendor\/bin\/[\w-]+$|(?:^|\/)bin\/console$/.test(file.text)) call.exec([file, ...args]);
  else if (/^(?:\.\/)?artisan$/.test(file.text)) call.exec(["artisan", ...args]);
  else if (file.text.endsWith("/artisan")) call.exec([file, ...args]);
  else call.interpret(file, args);
}

/** The commands of a framework's console. It takes the start of each part of a name, as in `d:f:l`. */
interface Commands {
  readonly local: RegExp;
  readonly secret: RegExp;
  readonly database: RegExp;
}

const LARAVEL: Commands = {
  local:
    /^(?:make:\w+|(?:route|event|schedule):list|(?:config|route|view|event):(?:clear|cache)|clear-compiled|storage:link|ide-helper:\w+|migrate:status|package:discover|serve|about|list)$/,
  secret: /^(?:(?:ke?y?|jwt|passport|env):|config:sh)/,
  database: /^(?:migrate|(?:db?|schedule):|queue:(?:clear|flush)|model:prune)/,
};

const SYMFONY: Commands = {
  local:
    /^(?:(?:make|lint):[\w:-]+|debug:(?!dotenv)[\w:-]+|cache:(?:clear|warmup)|c:[cw]|router:match|config:dump-reference|assets:install|asset-map:compile|translation:extract|doctrine:(?:schema:validate|mapping:info|migrations:(?:status|list|diff|generate))|about|list|help)$/,
  secret: /^(?:secrets:|debug:dotenv)/,
  database: /^(?:(?:d|do|doc|doctrine|dbal|orm):|[\w:]*fixtures:)/,
};

const runsCommand =
  ({ local, secret, database }: Commands) =>
  (call: Call): void => {
    const [name, ...args] = call.operands;
    const showsValues = call.has("--env-vars", "--env-var", "--resolve-env");
    if (showsValues || secret.test(name?.text ?? "")) call.does("secret", "handles the application's keys");
    else if (name === undefined || local.test(name.text)) call.does("run");
    else if (database.test(name.text)) call.does("remote", "changes the application's database");
    else call.task(name, args);
  };

export const php: readonly Spec[] = [
  {
    names: "php",
    traits: ["interpreter", "repl"],
    environment,
    options: "-v -m -i|--info --ini -l|--syntax-check -r= -d= -n -S= -t=code",
    stopsAtOperand: true,
    before: alone("-v", "-m", "--ini"),
    effects: interpret,
    examples: {
      "php -v": [],
      "php -l a.php": ["read a.php"],
      "php -r 'f();'": ["unknown"],
      "php artisan test": ["run"],
    },
  },
  {
    names: "artisan",
    environment,
    options: "--env= --force!",
    otherOptions: "checked",
    effects(call) {
      const other = call.values("--env").find(({ text }) => text !== "testing");
      if (other) call.unknown(`runs the application as ${other.text}`, other);
      runsCommand(LARAVEL)(call);
    },
    subcommands: { test: sameAs("phpunit") },
    examples: {
      "php artisan route:list": ["run"],
      "php artisan migrate:fresh": ["remote"],
      "php artisan key:gen": ["secret"],
      "php artisan make:model Cart -mf": ["run"],
      "php artisan make:model Cart --force": ["run", "unknown"],
      "php artisan tinker": ["unknown:task tinker"],
    },
  },
  {
    names: "console",
    environment,
    options: "-e|--env= --env-var= --env-vars --resolve-env",
    otherOptions: "checked",
    effects(call) {
      const other = call.values("--env").find(({ text }) => !/^(?:dev|test)$/.test(text));
      if (other) call.unknown(`runs the application as ${other.text}`, other);
      runsCommand(SYMFONY)(call);
    },
    exampleFiles: { "bin/console": "#!/usr/bin/env php\n" },
    examples: {
      "php bin/console cache:clear --env=test": ["run", "unknown:in bin/console"],
      "php bin/console doctrine:fixtures:load -n": ["remote", "unknown:in bin/console"],
      "bin/console d:s:u --force": ["remote", "unknown:in bin/console"],
      "bin/console debug:container --env-vars": ["secret", "unknown:in bin/console"],
    },
  },
  {
    names: "symfony",
    subcommands: {
      console: sameAs("php", "bin/console"),
      php: sameAs("php"),
      composer: sameAs("composer"),
      "var:export": reveals("prints the application's environment"),
    },
    examples: { "symfony var:export": ["secret"], "symfony php -l a.php": ["read a.php"] },
  },
  {
    names: "composer",
    environment,
    options: `-V -d|--working-dir=chdir -n|--no-interaction -q|--quiet -v|--verbose --ansi --no-ansi --no-scripts
      --no-plugins --no-cache`,
    effects: runScript,
    subcommands: {
      "run-script|run": { traits: ["runner"], options: "--timeout= --dev --no-dev -l|--list", effects: runScript },
      exec: { traits: ["runner"], does: "run", effects: (call) => call.exec(call.operands) },
      "install|i": {
        otherOptions: "checked",
        effects(call) {
          install(call, "locked");
          installsInto(call, "vendor");
          runEvents(call, ["pre-install-cmd", ...AUTOLOAD_EVENTS, "post-install-cmd"]);
        },
      },
      "dump-autoload|dumpautoload": { ...CHECKS, effects: (call) => runEvents(call, AUTOLOAD_EVENTS) },
      ...each("require|r update|u upgrade create-project", INSTALLS_NEW),
      "remove|rm|uninstall": {
        ...INSTALLS_LOCKED,
        effects: (call) => runEvents(call, ["pre-update-cmd", ...AUTOLOAD_EVENTS, "post-update-cmd"]),
      },
      ...each("global self-update", INSTALLS_GLOBAL),
      ...each("show info validate why depends why-not licenses check-platform-reqs list", CHECKS),
      ...each("outdated audit search", LOOKS_UP),
      config: { ...CHANGES_SETTINGS, before: markLogin },
    },
    exampleFiles: { "composer.json": `{ "scripts": { "ci": ["@tidy", "phpunit"], "tidy": "rm -r build" } }` },
    examples: {
      "composer ci": ["run", "delete build/**"],
      "composer install --no-dev": ["install:locked"],
      "composer require a/b": ["install:new a/b"],
    },
  },
  {
    ...RUNS,
    names: "phpunit pest paratest behat",
    environment,
    options: `-c|--configuration|--bootstrap=code --filter= --testsuite= --group= -d=!
      --coverage-html|--coverage-xml|--cache-directory=edit
      --log-junit|--coverage-clover|--coverage-cobertura|--coverage-php|--testdox-html|--testdox-text|--log-events-text=replace
      --log-teamcity|--log-otr|--log-events-verbose-text|--list-tests-xml|--generate-baseline|--out=replace
      --coverage-crap4j|--coverage-openclover|--coverage-jsonl=replace --coverage-text[=replace] --generate-configuration!`,
    examples: { "phpunit --filter A --log-junit r.xml": ["run", "write:replace r.xml"] },
  },
  {
    ...CHECKS,
    names: "phpstan psalm phpcs phpmd",
    environment,
    options: `-c|--configuration|--config|-a|--autoload-file|--bootstrap=code --report-file|--reportfile=replace
      --memory-limit= -l|--level= --generate-baseline|--set-baseline[=replace] --shepherd[=] --pro|--fix|--watch!
      --report-full|--report-xml|--report-checkstyle|--report-json|--report-junit|--report-summary[=replace]
      --generate-stubs|--generate-json-map|--dump-taint-graph=replace --report= --config-set|--config-delete!`,
    effects(call) {
      if (call.program === "psalm") for (const file of call.values("--report")) call.write(file, "replace");
      if (call.has("--shepherd")) call.does("send", "uploads the findings to a public service");
    },
    examples: {
      "psalm --report=a.json": ["run", "write:replace a.json"],
      "phpcs --report=summary": ["run"],
      "psalm --shepherd": ["run", "send ?"],
      "phpcs --report-json=a.json": ["run", "write:replace a.json"],
      "phpstan analyse --memory-limit=1G": ["run"],
    },
  },
  {
    ...CHECKS,
    names: "php-cs-fixer pint phpcbf rector",
    environment,
    options: "--dry-run|--test -c|--config=code",
    effects: editsUnless("--dry-run"),
    subcommands: {
      ...each("fix process", { ...CHECKS, effects: editsUnless("--dry-run") }),
      check: CHECKS,
      "self-update|selfupdate": INSTALLS_GLOBAL,
    },
    examples: {
      "php-cs-fixer fix src/A.php": ["run", "read src/A.php", "write:edit src/A.php"],
      "pint --test": ["run"],
    },
  },
];
