import { type Behaviour, defineCommand, type Spec } from "../../specs/spec.ts";
import { locate } from "../git/repository.ts";
import { each } from "../shared.ts";

const checks = (options: string): Behaviour => ({ otherOptions: "checked", options, does: "run" });
const looks: Behaviour = { otherOptions: "checked", effects: (call) => call.list(".") };

const writesHooks: Behaviour = {
  otherOptions: "checked",
  effects: (call) => call.write(`${locate(call).common ?? ".git"}/hooks`, "edit"),
};

const PRE_COMMIT_RUN = "--config|-c=code --from-ref|-s= --to-ref|-o= --hook-stage= --color= --skip=";

export const hookRunners: readonly Spec[] = [
  defineCommand({
    names: "pre-commit prek",
    traits: ["formatter"],
    environment: "PRE_COMMIT_COLOR",
    options: "--all-files|-a --verbose|-v --cd|-C=chdir",
    effects(call) {
      if (call.operands.length === 0) call.does("run");
      else call.unknown("runs a command or hook that is not known", call.operands[0]);
    },
    subcommands: {
      run: checks(PRE_COMMIT_RUN),
      ...each("install uninstall", writesHooks),
      "install-hooks": "install-locked",
      ...each("autoupdate|auto-update try-repo", { otherOptions: "checked", does: "install-new" }),
      ...each("validate-config validate-manifest sample-config list help", looks),
    },
    examples: {
      "pre-commit run --all-files": ["run"],
      "prek -a": ["run"],
      "pre-commit install": ["write:edit .git/hooks"],
      "pre-commit clean": ["unknown"],
    },
  }),
  defineCommand({
    names: "lefthook",
    subcommands: {
      run: checks("--command|--commands= --job= --tag= --exclude="),
      ...each("install uninstall add", writesHooks),
      ...each("validate dump version check-install", looks),
    },
    examples: { "lefthook run pre-commit --all-files": ["run"], "lefthook uninstall": ["write:edit .git/hooks"] },
  }),
  defineCommand({
    names: "hk",
    environment: "HK_LOG HK_LOG_LEVEL HK_JOBS HK_CACHE HK_PROFILE HK_FAIL_FAST ",
    options: "--verbose|-v --quiet|-q --silent --slow|-s --no-progress|-n --jobs|-j= --profile|-p= --hkrc=code",
    subcommands: {
      ...each(
        "check|c fix|f run|r test util validate",
        checks("--step|-S= --skip-step= --glob|-g= --exclude|-e= --from-ref= --to-ref="),
      ),
      ...each("install|i uninstall", writesHooks),
      ...each("builtins version", looks),
    },
    examples: {
      "hk check --all --slow": ["run"],
      "hk install --mise": ["write:edit .git/hooks"],
      "hk init": ["unknown"],
    },
  }),
  defineCommand({
    names: "husky",
    // It points `core.hooksPath` at its own folder.
    effects: (call) => call.write(`${locate(call).common ?? ".git"}/config`, "edit"),
    examples: { husky: ["write:edit .git/config"], "husky --version": [] },
  }),
];
