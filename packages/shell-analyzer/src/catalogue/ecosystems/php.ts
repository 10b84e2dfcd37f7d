import { each } from "../shared.ts";
import type { Call, Spec, Word } from "../../specs/spec.ts";
import {
  alone,
  CHANGES_SETTINGS,
  CHECKS,
  editsUnless,
  install,
  INSTALLS_GLOBAL,
  INSTALLS_LOCKED,
  INSTALLS_NEW,
  LOOKS_UP,
  RUNS,
  sameAs,
} from "./behaviours.ts";
import { field, readManifest, stringsOf } from "./manifests.ts";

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
  if (call.has("-r")) call.inline(call.value("-r"), call.operands);
  else if (call.has("-l")) for (const word of call.operands) call.use(word, "read");
  else if (call.has("-S")) call.use(file ?? ".", "code");
  else if (file === undefined || call.dashes === 0) call.inline(undefined, []);
  else if (/^(?:\.\/)?vendor\/bin\/[\w-]+$/.test(file.text)) call.exec([file, ...args]);
  else if (/^(?:\.\/)?artisan$/.test(file.text)) call.exec(["artisan", ...args]);
  else call.interpret(file, args);
}

function artisan(call: Call): void {
  const [name, ...args] = call.operands;
  if (
    name === undefined ||
    /^(?:make:\w+|(?:route|event|schedule):list|(?:config|route|view|event):(?:clear|cache)|clear-compiled|storage:link|ide-helper:\w+|migrate:status|package:discover|serve|about|list)$/.test(
      name.text,
    )
  ) {
    call.does("run");
  } else if (/^(?:migrate|db:|queue:(?:clear|flush))/.test(name.text))
    call.does("remote", "changes the application's database");
  else if (/^(?:key:generate|env:|config:show)/.test(name.text)) call.does("secret", "handles the application's keys");
  else call.task(name, args);
}

export const php: readonly Spec[] = [
  {
    names: "php",
    traits: ["interpreter", "repl"],
    environment,
    options: "-v -m --ini -l|--syntax-check -r= -d= -n -S= -t=code",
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
    options: "--env=!",
    otherOptions: "checked",
    effects: artisan,
    subcommands: { test: sameAs("phpunit") },
    examples: {
      "php artisan route:list": ["run"],
      "php artisan migrate:fresh": ["remote"],
      "php artisan tinker": ["unknown:task tinker"],
    },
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
          runEvents(call, ["pre-install-cmd", ...AUTOLOAD_EVENTS, "post-install-cmd"]);
        },
      },
      "dump-autoload|dumpautoload": { ...CHECKS, effects: (call) => runEvents(call, AUTOLOAD_EVENTS) },
      ...each("require|r update|u upgrade create-project", INSTALLS_NEW),
      "remove|rm": INSTALLS_LOCKED,
      ...each("global self-update", INSTALLS_GLOBAL),
      ...each("show info validate why depends why-not licenses check-platform-reqs list", CHECKS),
      ...each("outdated audit search", LOOKS_UP),
      config: CHANGES_SETTINGS,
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
      --coverage-text[=replace]`,
    examples: { "phpunit --filter A --log-junit r.xml": ["run", "write:replace r.xml"] },
  },
  {
    ...CHECKS,
    names: "phpstan psalm phpcs phpmd",
    environment,
    options: `-c|--configuration|--config|-a|--autoload-file|--bootstrap=code --report-file|--reportfile=replace
      --memory-limit= -l|--level=`,
    examples: { "phpstan analyse --memory-limit=1G": ["run"] },
  },
  {
    ...CHECKS,
    names: "php-cs-fixer pint phpcbf rector",
    environment,
    options: "--dry-run|--test -c|--config=code",
    effects: editsUnless("--dry-run"),
    subcommands: { ...each("fix process", { ...CHECKS, effects: editsUnless("--dry-run") }), check: CHECKS },
    examples: {
      "php-cs-fixer fix src/A.php": ["run", "read src/A.php", "write:edit src/A.php"],
      "pint --test": ["run"],
    },
  },
];
