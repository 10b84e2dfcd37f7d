import type { Call, Spec } from "../../specs/spec.ts";
import { administers, each } from "../shared.ts";
import { byDefault, CHECKS, QUERY, RUNS } from "./behaviours.ts";
import { editOperands, editsUnless, editsWith, FORMATS, formatsSources } from "./formatting.ts";
import { empties, emptiesWith, type Output } from "./output.ts";
import { INSTALLS_NEW, PUBLISHES } from "./registry.ts";

function protoc(call: Call): void {
  call.does("run");
  for (const word of call.words) {
    const output = /^--\w[\w-]*_out=(?:.*:)?/.exec(word.text);
    if (output) call.write(call.slice(word, output[0].length), "edit");
    else if (/^--\w[\w-]*_out$/.test(word.text)) call.unknown("writes to a folder given as a separate word", word);
  }
}

const SITES: Readonly<Record<string, Output>> = {
  mkdocs: { usual: "site", files: "mkdocs.yml mkdocs.yaml", key: "site_dir" },
  mdbook: { usual: "book", files: "book.toml", key: "build-dir" },
  zola: { usual: "public", files: "config.toml zola.toml", key: "output_dir" },
};

function buildSite(call: Call): void {
  // Paths in the settings start from the folder of the book, or of the settings.
  const moved = call.operands.length > 0 || call.value("--config")?.text.includes("/") === true;
  const keeps = call.has("--dirty") || (call.program === "mkdocs" && call.subcommands[0] === "serve");
  empties({ option: "--site-dir", ...(moved || keeps ? {} : SITES[call.program]) })(call);
}

const HUGO = { option: "-d", usual: "public", files: "hugo.toml hugo.yaml config.toml config.yaml", key: "publishDir" };
const hugoBuild = emptiesWith("--cleanDestinationDir", HUGO);

/** Linters, generators and documentation builders that belong to no one language. */
export const linters: readonly Spec[] = [
  {
    names: "shellcheck",
    options: `-a|--check-sourced -x|--external-sources -C|--color[=] -e|--exclude= -i|--include= -f|--format=
      -o|--enable= -P|--source-path= -s|--shell= -S|--severity= -W|--wiki-link-count= --norc --rcfile=read -V`,
    operands: "read",
    examples: { "shellcheck -x -S warning a.sh": ["read a.sh"] },
  },
  {
    names: "shfmt",
    style: "single-dash",
    options: `-l|-list -d|-diff -w|-write -s|-simplify -i|-indent= -ci|-case-indent -bn|-binary-next-line -sr -kp -fn
      -mn -p -ln|-language-dialect= -f|-find -apply-ignore`,
    effects: formatsSources(["*.sh", "*.bash", "*.bats"], "-w"),
    examples: { "shfmt -d -i 2 a.sh": ["read a.sh"], "shfmt -w a.sh": ["read a.sh", "write:edit a.sh", "run"] },
  },
  {
    ...CHECKS,
    names: "actionlint",
    style: "single-dash",
    options: "-shellcheck|-pyflakes=shell -config-file=read -ignore= -format=",
    examples: { "actionlint -color": ["run"], "actionlint -shellcheck 'rm a'": ["run", "delete a"] },
  },
  {
    ...CHECKS,
    names: `hadolint yamllint markdownlint markdownlint-cli2 typos vale editorconfig-checker luacheck selene cfn-lint
      tflint rumdl`,
    options: `--fix|-w|--write-changes -c|--config=code -r|--rules=code -o|--output|--output-file=replace --format=
      --ignore= --init!`,
    effects: editsWith("--fix"),
    subcommands: { sync: INSTALLS_NEW },
    examples: {
      "yamllint --strict": ["run"],
      "vale sync": ["install:new"],
      "typos -w docs/a.md": ["run", "read docs/a.md", "write:edit docs/a.md"],
    },
  },
  {
    ...CHECKS,
    names: "stylua yamlfmt mdformat nixfmt alejandra buildifier",
    traits: ["formatter"],
    options: "--check|-c|--lint|-lint|--dry|-dry",
    effects: editsUnless("--check"),
    examples: { "stylua --check": ["run"], "mdformat docs/a.md": ["run", "read docs/a.md", "write:edit docs/a.md"] },
  },
  {
    names: "taplo tombi",
    subcommands: {
      ...each("fmt format", FORMATS),
      ...each("lint check", CHECKS),
    },
    examples: { "taplo fmt --check": ["run"] },
  },
  {
    names: "pkl",
    subcommands: {
      format: { ...CHECKS, options: "-w|--write", effects: editsWith("-w") },
      test: { ...RUNS, options: "--junit-reports=edit" },
    },
    examples: { "pkl format -w pkl/A.pkl": ["run", "read pkl/A.pkl", "write:edit pkl/A.pkl"] },
  },
  {
    ...RUNS,
    names: "bats busted shellspec",
    options: "-f|--filter= -o|--output=edit -j|--jobs= -F|--formatter=code -e=!",
    examples: { "bats test/a.bats": ["run", "run test/a.bats"] },
  },
  {
    names: "buf",
    options: "-o|--output=edit --template=code --config=code --against= --path= --clean!",
    subcommands: {
      ...each("lint build generate breaking ls-files", CHECKS),
      format: { ...CHECKS, options: "-w|--write", effects: editsWith("-w") },
      ...each("dep mod", INSTALLS_NEW),
      push: PUBLISHES,
    },
    examples: { "buf lint": ["run"], "buf push": ["send ?"] },
  },
  {
    names: "protoc",
    options: "-I|--proto_path= --plugin=! -o=replace",
    otherOptions: "checked",
    operands: "checked",
    effects: protoc,
    examples: { "protoc --go_out=gen api/a.proto": ["run", "read api/a.proto", "write:edit gen"] },
  },
  {
    names: "zola",
    options: "-r|--root=chdir -c|--config=code -o|--output-dir|--site-dir=",
    subcommands: { ...each("build serve", { ...RUNS, effects: buildSite }), check: RUNS },
    examples: { "zola build -o docs --force": ["run", "delete docs/**"] },
  },
  {
    names: "mkdocs mdbook",
    options: "-f|--config-file|--config=code -d|--site-dir|--dest-dir= -a|--dev-addr= --dirty",
    subcommands: {
      ...each("build serve watch clean", { ...RUNS, effects: buildSite }),
      test: RUNS,
      "gh-deploy": { ...PUBLISHES, note: "publishes a site" },
    },
    exampleFiles: { ".git/HEAD": "", "mkdocs.yml": "site_dir: notes\n", "notes/a.md": "" },
    examples: {
      "mkdocs build --strict": ["run", "delete notes/**"],
      "mkdocs serve": ["run"],
      "mdbook build": ["run"],
      "mkdocs build -d docs": ["run", "delete docs/**"],
      "mkdocs gh-deploy": ["send ?"],
    },
  },
  {
    names: "sphinx-build sphinx-autobuild",
    options: `-b|--builder= -M= -c|--conf-dir=code -d|--doctree-dir=edit -w|--warning-file=replace -D= -A= -j|--jobs=
      -t= --pre-build=shell`,
    otherOptions: "checked",
    effects(call) {
      const [source = ".", output] = call.operands;
      call.use(source, "code");
      if (output && call.value("-M")?.text === "clean") call.delete(output, {});
      else if (output) call.write(output, "edit");
    },
    examples: { "sphinx-build -W -b html docs out": ["run docs", "write:edit out"] },
  },
  {
    names: "hugo",
    options: `-s|--source=chdir -d|--destination= --config=code -b|--baseURL= -e|--environment= -p|--port=
      --cleanDestinationDir --cacheDir=edit`,
    otherOptions: "checked",
    effects(call) {
      byDefault("run")(call);
      hugoBuild(call);
    },
    subcommands: {
      ...each("build server serve", {
        ...CHECKS,
        effects: hugoBuild,
        subcommands: { trust: administers("installs a certificate authority") },
      }),
      ...each("new list", { ...CHECKS, options: "-f|--force!" }),
      ...each("version env", QUERY),
      deploy: { ...PUBLISHES, note: "publishes a site" },
    },
    examples: {
      "hugo --minify": ["run"],
      "hugo -d notes": ["run", "write:edit notes"],
      "hugo -d notes --cleanDestinationDir": ["run", "delete notes/**"],
      "hugo server trust": ["privilege"],
      "hugo deploy": ["send ?"],
    },
  },
  { ...RUNS, names: "doxygen", options: "-g|-u|-w|-l!", examples: { "doxygen Doxyfile": ["run", "run Doxyfile"] } },
  {
    names: "sqlfluff",
    options: "-d|--dialect= --config=code --write-output=replace",
    subcommands: { ...each("lint parse", CHECKS), ...each("fix format", { ...CHECKS, effects: editOperands }) },
    examples: { "sqlfluff lint -d postgres": ["run"] },
  },
];
