import type { Behaviour, Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { editsWith } from "./formatting.ts";

/** Checks the files that it is given, and knows only these options. */
const checksWith = (options: string): Behaviour => ({ options, does: "run", operands: "checked" });

/** Validators for workflows, infrastructure and settings. Scanners that print the secrets that they find are not here. */
export const scanners: readonly Spec[] = [
  {
    ...checksWith(`--format= -p|--pedantic --persona= -o|--offline --no-online-audits --min-severity= --min-confidence=
      -c|--config=read -q|--quiet --no-progress --color= --fix[=]`),
    names: "zizmor",
    effects: editsWith("--fix"),
    examples: { "zizmor --offline .github/workflows": ["run", "read .github/workflows"] },
  },
  {
    ...checksWith(
      "-q -v -p|--parseable -s|--strict --profile= -x|--skip-list= --exclude= -c=code --offline --nocolor --fix[=]",
    ),
    names: "ansible-lint",
    effects: editsWith("--fix"),
    examples: { "ansible-lint --offline": ["run"] },
  },
  {
    ...checksWith("--no-color --concise-output -f|--format= -m|--minimum-severity= -e|--exclude= -s|--soft-fail"),
    names: "tfsec",
    examples: { "tfsec --no-color": ["run"] },
  },
  {
    names: "terraform-docs",
    options: "-c|--config=code --output-file=edit --output-mode= --output-check --recursive",
    does: "run",
    operands: "checked",
    examples: { "terraform-docs markdown --output-file README.md": ["run", "write:edit README.md"] },
  },
  {
    ...checksWith("-strict -summary -verbose -ignore-missing-schemas -kubernetes-version= -output= -skip="),
    names: "kubeconform",
    style: "single-dash",
    examples: { "kubeconform -strict k8s/a.yaml": ["run", "read k8s/a.yaml"] },
  },
  {
    names: "kube-linter spectral redocly",
    subcommands: { lint: checksWith("-f|--format= --config|-r|--ruleset=code -q|--quiet") },
    examples: { "spectral lint api/a.yaml": ["run", "read api/a.yaml"], "redocly push": ["unknown"] },
  },
  {
    names: "conftest opa",
    subcommands: each("test verify check", checksWith("-p|--policy=code -n|--namespace= --all-namespaces -v --strict")),
    examples: { "opa test -v": ["run"], "conftest push": ["unknown"] },
  },
  {
    names: "promtool",
    subcommands: {
      check: { subcommands: each("rules config metrics", checksWith("--lint= --syntax-only")) },
      test: { subcommands: { rules: checksWith("--run=") } },
    },
    examples: { "promtool check rules a/b.yml": ["run", "read a/b.yml"], "promtool push": ["unknown"] },
  },
  {
    names: "cue",
    subcommands: { vet: checksWith("-c|--concrete -d|--schema=") },
    examples: { "cue vet -c": ["run"], "cue cmd a": ["unknown"] },
  },
  {
    names: "act",
    options: "-l|--list -W|--workflows=list -j|--job=",
    operands: "text",
    effects: (call) => (call.has("--list") ? call.does("run") : call.does("remote", "runs a workflow in containers")),
    examples: { "act -l": ["run"], "act -j test": ["remote"] },
  },
  {
    ...checksWith("-q|--quiet -v|--verbose -c|--config=code -f|--format|--formatter= --strict --check"),
    names: "solhint htmlhint html-validate textlint jsonlint interrogate pydoclint xenon",
    examples: { "solhint contracts/A.sol": ["run", "read contracts/A.sol"] },
  },
];
