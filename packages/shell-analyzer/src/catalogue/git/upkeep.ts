import type { Behaviour, Call, Target } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { each } from "../shared.ts";
import { noted } from "./arrivals.ts";
import { readConfig } from "./config-file.ts";
import { LOG_OPTIONS } from "./history.ts";
import { throwAway, touch } from "./pathspec.ts";
import { fetchFrom, hostOf, writeClone } from "./remotes.ts";
import { change, changes, dropRef, locate, looks, open, query, repositoryAt } from "./repository.ts";
import { overrides } from "./settings.ts";

export const filterHistory: Behaviour = { otherOptions: "checked", effects: changes("filter-history") };

export const filterRepo: Behaviour = {
  otherOptions: "checked",
  options: "--analyze",
  effects: (call) => change(call, open(call), { operation: call.has("--analyze") ? "maintain" : "filter-history" }),
};

const worktree: Behaviour = {
  options: "--force|-f --quiet|-q --verbose|-v",
  subcommands: {
    list: { options: "--porcelain -z --expire=", effects: looks },
    ...each("prune lock unlock repair", { options: "--dry-run|-n --expire= --reason=", effects: changes("maintain") }),
    add: {
      options: `-b= -B= --detach|-d --checkout --no-checkout --lock --reason= --orphan --track --no-track --guess-remote
        --no-guess-remote --relative-paths`,
      effects(call) {
        const repository = open(call, "index", "hooks");
        const [folder] = call.operands;
        change(call, repository, { operation: "maintain", addsWorktree: folder && call.resolve(folder) });
        for (const name of call.values("-B")) dropRef(call, repository, "refs/heads/", name);
        if (folder) call.checkOut(folder, repository.root);
      },
    },
    move: {
      effects(call) {
        const [from, to] = call.operands;
        change(call, open(call), { operation: "maintain" });
        if (from && to) call.move(from, to, { into: kindOf(call, to) === "directory", mode: "create" });
      },
    },
    remove: {
      effects(call) {
        const repository = open(call, "index");
        change(call, repository, { operation: "maintain" });
        for (const word of call.operands) {
          // Git also finds a worktree by the last part of its path.
          if (/^[^./]/.test(word.text) && !kindOf(call, word))
            call.unknown("removes a worktree that it finds by name", word);
          // Its reflog goes, and with it the way back to commits that are on no branch.
          const path = call.resolve(word);
          const head = path && noted(call, repositoryAt(call, path), "HEAD");
          if (head && !head.startsWith("ref:")) change(call, repository, { operation: "drop-ref", ref: head }, word);
          // Even without force, the ignored files go.
          if (path === undefined) call.delete(word, {});
          else call.emit({ kind: "delete", path, recursive: {}, worktreeOf: repository.root }, word);
        }
      },
    },
  },
};

const submodule: Behaviour = {
  options: "--quiet|-q --cached --recursive",
  effects: (call) => void query(call, "index"),
  subcommands: {
    ...each("status summary", { options: "--files --summary-limit|-n=", effects: (call) => void query(call, "index") }),
    ...each("init sync absorbgitdirs set-branch", {
      options: "--branch|-b= --default|-d",
      effects: changes("maintain"),
    }),
    update: {
      options: `--init --remote --no-fetch|-N --force|-f --checkout --rebase --merge --depth= --jobs|-j= --single-branch
        --recommend-shallow --filter= --progress`,
      effects(call) {
        const repository = open(call, "index", "network");
        fetchFrom(call, repository, undefined);
        const forced = call.has("--force");
        const brings = { revisions: [], submodules: true, unseen: call.has("--remote"), forced };
        change(call, repository, { operation: "maintain", brings });
        if (forced) throwAway(call, repository, call.operands, { git: { kind: "none", submodules: "changed" } });
        if (call.disk.changed(`${repository.root}/.gitmodules`))
          call.unknown("fetches submodules that were just named");
      },
    },
    deinit: {
      options: "--force|-f --all",
      effects(call) {
        const repository = open(call, "index");
        change(call, repository, { operation: "maintain" });
        // Even without force, the ignored files go.
        throwAway(call, repository, call.operands, { git: { kind: "none", submodules: "whole" } });
      },
    },
    add: {
      options: "--branch|-b= --force|-f --name= --depth=",
      effects(call) {
        const [address, folder] = call.operands;
        if (!address) return;
        change(call, open(call, "index", "network"), { operation: "stage" });
        call.emit({ kind: "fetch", source: "web", host: address.literal ? hostOf(address.text) : undefined }, address);
        writeClone(call, address, folder);
      },
    },
    "set-url": { does: "unknown", note: "changes where a submodule is fetched from" },
    foreach: { stopsAtOperand: true, effects: eachSubmodule },
  },
};

function submodulesIn(call: Call, root: Target): string[] {
  const listed = readConfig(call, `${root}/.gitmodules`)?.filter(({ key }) => /^submodule\..*\.path$/.test(key)) ?? [];
  const folders = listed.filter(({ value }) => /^[^./]|^\.\w/.test(value)).map(({ value }) => `${root}/${value}`);
  return call.has("--recursive") ? folders.flatMap((folder) => [folder, ...submodulesIn(call, folder)]) : folders;
}

function eachSubmodule(call: Call): void {
  const { root } = query(call);
  const [code, ...rest] = call.operands;
  const folders = submodulesIn(call, root);
  for (const cwd of folders.length > 0 ? folders : [null]) {
    if (code && rest.length === 0) call.shell(code, { cwd });
    else call.exec(call.operands, { cwd });
  }
}

function collect(call: Call): void {
  const expires = overrides(call).some(({ key }) => /^gc\..*expire/.test(key));
  const early =
    expires ||
    call.options.some(({ name, values }) => name === "--prune" && values.some(({ text }) => text !== "never"));
  change(call, open(call, "hooks"), { operation: early ? "expire-reflog" : "maintain" });
}

export const lfs: Behaviour = {
  otherOptions: "checked",
  subcommands: {
    ...each("ls-files status version ext", { effects: (call) => void query(call, "index") }),
    logs: { effects: looks, subcommands: { clear: { effects: changes("maintain") } } },
    env: { effects: (call) => call.read(`${query(call).common ?? ".git"}/config`) },
    ...each("fetch pull locks", {
      options: "--include|-I= --exclude|-X= --path|-p= --limit|-l=",
      effects: (call) => fetchFrom(call, open(call, "index", "network"), call.operands[0]),
    }),
    ...each("checkout fsck dedup prune", {
      options: "--force|-f! --to=replace",
      effects: changes("maintain", "index"),
    }),
    ...each("track untrack", {
      effects: (call) => (call.operands.length > 0 ? call.write(".gitattributes", "edit") : looks(call)),
    }),
    ...each("install uninstall update", {
      effects: (call) => call.write(`${locate(call).common ?? ".git"}/hooks`, "edit"),
    }),
    push: { does: "send", note: "uploads large files" },
    ...each("lock unlock", { does: "remote", note: "changes a file lock on the server" }),
    migrate: { subcommands: { info: { effects: looks }, ...each("import export", filterHistory) } },
  },
};

export const upkeep: Readonly<Record<string, Behaviour>> = {
  init: {
    options:
      "--quiet|-q --bare --initial-branch|-b= --object-format= --shared[=] --template=! --separate-git-dir=create!",
    effects(call) {
      const [folder] = call.operands;
      if (folder) call.makeFolder(folder, true);
      call.emit({ kind: "git", operation: "maintain", repository: call.resolve(folder ?? ".") });
    },
  },
  worktree,
  submodule,
  lfs,
  gc: {
    options: "--aggressive --auto --quiet|-q --force --prune[=] --no-prune --cruft --keep-largest-pack",
    effects: collect,
  },
  prune: {
    options: "--dry-run|-n --verbose|-v --progress --expire=",
    effects: (call) => (call.has("--dry-run") ? looks(call) : change(call, open(call), { operation: "expire-reflog" })),
  },
  ...each("pack-refs prune-packed update-server-info", {
    options: "--all --prune --quiet|-q",
    effects: changes("maintain"),
  }),
  repack: { options: "-a -A -d! -f -F -l -q -b --depth= --window= --cruft", effects: changes("maintain") },
  ...each("commit-graph multi-pack-index", {
    options: "--reachable --changed-paths --split",
    effects: changes("maintain"),
  }),
  maintenance: { subcommands: { run: { options: "--auto --quiet --task=", effects: changes("maintain", "network") } } },
  "filter-branch": filterHistory,
  "filter-repo": filterRepo,
  bundle: {
    subcommands: {
      ...each("verify list-heads", { options: "--quiet|-q", operands: "read", effects: looks }),
      create: {
        options: LOG_OPTIONS,
        effects(call) {
          touch(call, "read", query(call), [], { git: { kind: "tracked" } });
          if (call.operands[0]) call.use(call.operands[0], "replace");
        },
      },
    },
  },
  subtree: { otherOptions: "checked", subcommands: { push: "send" } },
  ...each("send-email imap-send", { otherOptions: "checked", does: "send" }),
  ...each("send-pack http-push", {
    otherOptions: "inert",
    effects: (call) => call.exec(["git", "push", ...call.words]),
  }),
};
