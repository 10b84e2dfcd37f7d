import type { GitSetting } from "@piexis/shared";
import type { Behaviour, Call, Push, Word, WordLike } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { each } from "../shared.ts";
import { bringing, merged, rebased } from "./arrivals.ts";
import { keptByRebase, MERGE_OPTIONS, openToCommit } from "./commits.ts";
import { isTrue, valuesOf } from "./config-file.ts";
import { isComputedRevision } from "./pathspec.ts";
import { allSettings, change, changes, isBranch, open, printSettings, query, type Repository } from "./repository.ts";
import { checkOverride } from "./settings.ts";

/** The host of a URL, or of Git's `user@host:path`. */
export function hostOf(address: string): string | undefined {
  if (address.includes("://")) return URL.parse(address)?.hostname.toLowerCase() || undefined;
  return /^(?:[^@/]*@)?([^:/]+):(?!:)/.exec(address)?.[1]?.toLowerCase();
}

const urlOf = (settings: readonly GitSetting[], name: string) => valuesOf(settings, `remote.${name}.url`)[0];

function checkTransport(call: Call, word: Word): void {
  if (/^(?!(https?|ssh|git|file):\/\/)[\w+.-]+:(:|\/\/)/.test(word.text)) call.unknown("runs a transport helper", word);
}

/** Reads from an address that is no configured remote. */
function fetchAddress(call: Call, word: Word): void {
  checkTransport(call, word);
  const host = word.literal ? hostOf(word.text) : undefined;
  if (!word.literal || host !== undefined) call.emit({ kind: "fetch", source: "web", host }, word);
  else call.read(word.text.startsWith("file://") ? call.slice(word, 7) : word, { git: { kind: "tracked" } });
}

export function fetchFrom(call: Call, repository: Repository, word: Word | undefined): void {
  const settings = repository.settings ?? [];
  const name = word?.text ?? "origin";
  const url = urlOf(settings, name) ?? settings.find(({ key, value }) => key.endsWith(".url") && value === name)?.value;
  const isAddress = word && url === undefined && (!word.literal || /:|^[./~]/.test(name) || kindOf(call, word));
  if (!isAddress) call.emit({ kind: "fetch", source: "remote", host: url && hostOf(url) }, word);
  else if (name !== ".") fetchAddress(call, word);
}

function fetchRefs(call: Call, repository: Repository): void {
  const [remote, ...refspecs] = call.operands;
  if (call.has("--prune-tags")) change(call, repository, { operation: "drop-ref", ref: undefined });
  if (call.has("--multiple") && remote) return call.operands.forEach((word) => fetchFrom(call, repository, word));
  fetchFrom(call, repository, remote);
  for (const word of refspecs) {
    if (!word.literal && !isComputedRevision(word)) call.opaque("fetches a computed refspec", word);
    const to = /:(.+)/.exec(word.text)?.[1];
    if (to === undefined || to.startsWith("refs/remotes/")) continue;
    const ref = !word.literal || to.includes("*") ? undefined : to.replace(/^(?!refs\/)/, "refs/heads/");
    const forced = word.text.startsWith("+") || call.has("--force") || (call.has("--prune") && ref === undefined);
    change(call, repository, forced ? { operation: "drop-ref", ref } : { operation: "branch" }, word);
  }
}

/** What is pulled is judged as it was last fetched. */
function pull(call: Call): void {
  const repository = openToCommit(call, "network", "merge");
  fetchRefs(call, repository);
  const [remote, ...refspecs] = call.operands.map(({ text }) => text);
  const branches = refspecs.map((refspec) => refspec.replace(/^\+?(?:refs\/heads\/)?|:.*/g, ""));
  const names = branches.length > 0 ? branches.map((name) => (remote === "." ? name : `${remote}/${name}`)) : ["@{u}"];
  const rebases = call.has("--rebase") && isTrue(call.value("--rebase")?.text ?? "true");
  const mayRebase = !call.has("--no-rebase", "--ff-only") && allSettings(call, repository).some(isRebaseSetting);
  const [upstream = "@{u}", ...others] = names;
  const isPlain = others.length === 0 && !call.value("--rebase")?.text.startsWith("i");
  const revisions = names.flatMap((name) => (rebases || mayRebase ? rebased(name) : merged(call, name)));
  change(call, repository, {
    operation: rebases ? "rewrite" : "merge",
    ...(rebases && isPlain && keptByRebase(call, upstream)),
    ...bringing(call, repository, { revisions, unseen: true, restores: "on-failure" }),
  });
}

const isRebaseSetting = ({ key, value }: GitSetting) => /^(?:pull|branch\..*)\.rebase$/.test(key) && isTrue(value);

function destination(refspec: string): string | undefined {
  const to = refspec.replace(/^\+/, "").split(":").at(-1);
  return !to || to.includes("*") ? undefined : to.replace(/^(refs\/)?heads\//, "").replace(/^@$/, "HEAD");
}

function describePush(call: Call, repository: Repository, settings: readonly GitSetting[]): Push {
  const [remote = call.value("--repo"), ...words] = call.operands;
  // With no remote named, the current branch chooses among these.
  const defaults = settings.filter(({ key }) => /^(remote\.pushdefault|branch\..*\.(push)?remote)$/.test(key));
  const names = remote ? [remote.text] : ["origin", ...defaults.map(({ value }) => value)];
  const setting = (name: string) => names.flatMap((one) => valuesOf(settings, `remote.${one}.${name}`));
  const configured = setting("push");
  const refspecs = words.length > 0 ? words.map(({ text }) => text) : configured;
  // A refspec with no destination takes it, and its plus sign, from the configuration.
  const mapped = refspecs.length === 0 || refspecs.some((refspec) => !refspec.includes(":"));
  const plus = [...refspecs, ...(mapped ? configured : [])].some((refspec) => refspec.startsWith("+"));
  const redirected =
    configured.length > 0 || /^(matching|upstream|tracking)$/.test(valuesOf(settings, "push.default").at(-1) ?? "");
  const branches = (refspecs.length > 0 ? refspecs : ["HEAD"]).map(destination).filter((name) => name !== undefined);
  const known = words.every((word) => word.literal) && branches.length >= refspecs.length && !(mapped && redirected);
  const mirror = call.has("--mirror") || setting("mirror").some(isTrue);
  const isFollowed = (name: string) =>
    valuesOf(settings, `remote.${name}.fetch`).includes(`+refs/heads/*:refs/remotes/${name}/*`);
  const isTracked =
    known &&
    names.every(isFollowed) &&
    !call.has("--tags") &&
    branches.every((name) => name === "HEAD" || isBranch(call, repository, name));
  const leased = call.has("--force-with-lease") ? "lease" : "none";
  return {
    repository: repository.root,
    force: plus || call.has("--force") ? "force" : leased,
    mirror,
    deletes: call.has("--delete", "--prune") || refspecs.some((refspec) => /^\+?:./.test(refspec)),
    branches: known && !mirror && !call.has("--all", "--tags") ? branches : undefined,
    ...(!isTracked && { untracked: true }),
  };
}

function push(call: Call): void {
  const repository = open(call, "network", "hooks");
  const [remote = call.value("--repo"), ...words] = call.operands;
  if (call.has("--dry-run") && !call.has("--no-dry-run")) return fetchFrom(call, repository, remote);
  if (remote) checkTransport(call, remote);
  for (const word of words)
    if (!word.literal && !isComputedRevision(word)) call.opaque("pushes a computed refspec", word);
  const settings = allSettings(call, repository);
  const name = remote?.text ?? "origin";
  const address = valuesOf(settings, `remote.${name}.pushurl`)[0] ?? urlOf(settings, name) ?? name;
  const host = remote?.literal === false ? undefined : hostOf(address);
  call.emit({ kind: "send", host, push: describePush(call, repository, settings) });
}

/** Creates the folder of a clone, which by default is named after the last part of its address. */
export function writeClone(call: Call, address: Word, folder: WordLike | undefined): void {
  const name = address.text
    .replace(/(\/?\.git)?\/*$/, "")
    .split(/[/:]/)
    .at(-1);
  call.write(folder ?? (address.literal && name ? name : call.computed({ kind: "unknown" })), "create", {});
}

const TRANSFER = `--ipv4|-4 --ipv6|-6 --depth= --shallow-since= --shallow-exclude= --filter= --jobs|-j= --no-tags
  --recurse-submodules[=] --no-recurse-submodules --server-option=`;
const FETCH_OPTIONS = `${TRANSFER} --all --append|-a --atomic --deepen= --unshallow --update-shallow --dry-run --force|-f
  --keep|-k --prune|-p --no-prune --tags|-t --set-upstream --upload-pack=! --show-forced-updates`;

/** Fetching from a configured remote is routine, so choosing where one points must not be. */
function repoint(call: Call): void {
  call.emit({ kind: "unknown", note: "changes where the repository fetches from and pushes to" });
  change(call, open(call), { operation: "maintain" });
}

function contact(call: Call): void {
  const repository = open(call, "network");
  for (const word of call.operands.length > 0 ? call.operands : [undefined]) fetchFrom(call, repository, word);
}

const printRemotes = (call: Call) => printSettings(call, query(call), /^(url|remote)\./);

export const remotes: Readonly<Record<string, Behaviour>> = {
  fetch: {
    options: `${FETCH_OPTIONS} --multiple|-m --prune-tags|-P -n --refetch --update-head-ok|-u! --quiet|-q --verbose|-v
      --progress --no-progress --porcelain --refmap=! --no-write-fetch-head --no-auto-gc --no-auto-maintenance`,
    effects: (call) => fetchRefs(call, open(call, "network")),
  },
  pull: {
    options: `${FETCH_OPTIONS} ${MERGE_OPTIONS} --rebase|-r[=] --no-rebase --jobs|-j[=]`,
    effects: pull,
  },
  "ls-remote": {
    options:
      "--heads|-h|--branches|-b --tags|-t --refs --quiet|-q --exit-code --get-url --symref --sort= --upload-pack=!",
    effects(call) {
      if (call.has("--get-url")) printRemotes(call);
      else fetchFrom(call, open(call, "network"), call.operands[0]);
    },
  },
  push: {
    options: `--all|--branches --prune --mirror --dry-run|-n --no-dry-run --porcelain --delete|-d --tags --follow-tags
      --no-follow-tags --signed[=] --atomic --no-atomic --push-option|-o= --receive-pack|--exec=! --force-with-lease[=]
      --no-force-with-lease --force|-f --force-if-includes --repo= --set-upstream|-u --thin --no-thin --quiet|-q
      --verbose|-v --progress --recurse-submodules= --no-recurse-submodules --verify --no-verify --ipv4|-4 --ipv6|-6`,
    effects: push,
  },
  clone: {
    options: `${TRANSFER} --local|-l --no-local --no-hardlinks --shared|-s --reference=list --dissociate --quiet|-q --verbose|-v
      --progress --no-checkout|-n --bare --sparse --mirror --origin|-o= --branch|-b= --revision= --tags --reject-shallow --upload-pack|-u=!
      --template=! --config|-c= --single-branch --no-single-branch --recursive --shallow-submodules --remote-submodules
      --separate-git-dir=create`,
    effects(call) {
      const [address, folder] = call.operands;
      for (const word of call.values("--config")) checkOverride(call, word);
      if (!address) return;
      fetchAddress(call, address);
      writeClone(call, address, folder);
    },
  },
  remote: {
    options: "--verbose|-v",
    effects(call) {
      if (call.has("--verbose") || call.operands.length > 0) return printRemotes(call);
      query(call);
      call.prints({ kind: "label" });
    },
    subcommands: {
      "get-url": { options: "--push --all", effects: printRemotes },
      show: {
        options: "-n",
        effects(call) {
          printRemotes(call);
          if (call.operands.length > 0 && !call.has("-n")) contact(call);
        },
      },
      ...each("update prune", { options: "--prune|-p --dry-run|-n", effects: contact }),
      ...each("set-head set-branches", {
        options: "--auto|-a --delete|-d --add",
        effects: changes("maintain", "network"),
      }),
      ...each("add set-url rename remove|rm", {
        options: "--fetch|-f --tags --no-tags --track|-t= --master|-m= --mirror[=] --push --add --delete",
        effects: repoint,
      }),
    },
  },
};
