import { type Behaviour, defineCommand } from "../../specs/spec.ts";
import { administers, each, reveals } from "../shared.ts";
import {
  alters,
  api,
  asks,
  authStatus,
  checkout,
  clones,
  config,
  downloads,
  logsIn,
  OUTPUT,
  unfollowed,
} from "./forge.ts";

const LIST = `--limit|-L= --state|-s= --search|-S= --author|-A= --assignee|-a= --label|-l= --base|-B= --head|-H= --app= --draft|-d
  --milestone|-m= --mention= --web|-w --template|-t=`;
const VIEW = "--comments|-c --web|-w --template|-t=";
const BODY = "--body|-b= --body-file|-F=read --title|-t= --subject= --comment= --recover=read";
const NOTES = "--notes|-n= --notes-file|-F=read --title|-t= --target=";

const pr: Behaviour = {
  subcommands: {
    "list|ls": asks(LIST),
    ...each("view status", asks(VIEW)),
    diff: asks("--color= --name-only --patch --web|-w --exclude|-e="),
    checks: asks("--watch[=] --interval|-i= --fail-fast --required --web|-w"),
    "checkout|co": checkout,
    "create|new": alters("opens a pull request", `${BODY} --base|-B= --head|-H= --template|-T=checked`),
    merge: {
      ...alters("merges a pull request", `${BODY} --admin`),
      effects(call) {
        if (call.has("--admin")) call.emit({ kind: "bypass", note: "overrides the branch's protection" });
      },
    },
    close: alters("closes a pull request", "--comment|-c="),
    comment: alters("comments on a pull request", BODY),
    review: alters("reviews a pull request", "--body|-b= --body-file|-F=read"),
    ...each("edit ready reopen lock unlock update-branch revert", alters("changes a pull request", BODY)),
  },
};

const issue: Behaviour = {
  subcommands: {
    "list|ls": asks(LIST),
    ...each("view status", asks(VIEW)),
    "create|new": alters("opens an issue", BODY),
    comment: alters("comments on an issue", BODY),
    delete: alters("deletes an issue for good"),
    ...each("close edit reopen lock unlock pin unpin transfer develop", alters("changes an issue", BODY)),
  },
};

const repo: Behaviour = {
  subcommands: {
    ...each("list|ls view", asks("--limit|-L= --branch|-b= --language|-l= --topic= --visibility= --web|-w")),
    ...each("gitignore license", { subcommands: { ...each("list|ls view", asks()) } }),
    ...each("deploy-key autolink", {
      subcommands: {
        ...each("list|ls view", asks()),
        ...each("add create delete", alters("changes a repository's settings", "", "checked")),
      },
    }),
    clone: clones("github.com"),
    "create|new": alters("creates a repository", "--description|-d= --push"),
    fork: alters("forks a repository"),
    delete: alters("deletes a whole repository for good"),
    ...each("edit rename archive unarchive", alters("changes a repository's settings", "--description|-d=")),
    sync: {
      options: "--force --branch|-b= --source|-s=",
      does: "remote",
      note: "updates a branch from another repository",
      effects(call) {
        if (call.has("--force") && call.operands.length === 0) call.exec(["git", "reset", "--hard"]);
      },
    },
    "set-default": {
      options: "--view|-v",
      effects(call) {
        if (!call.has("--view")) call.emit({ kind: "git", operation: "maintain", repository: call.cwd });
      },
    },
  },
};

const run: Behaviour = {
  subcommands: {
    "list|ls": asks(
      "--limit|-L= --branch|-b= --commit|-c= --event|-e= --status|-s= --user|-u= --workflow|-w= --created=",
    ),
    ...each(
      "view watch",
      asks("--job|-j= --attempt|-a= --interval|-i= --log --log-failed --exit-status --compact --verbose|-v"),
    ),
    download: downloads("--dir|-D= --name|-n= --pattern|-p="),
    rerun: alters("runs a workflow again"),
    ...each("cancel delete", alters("cancels or deletes a workflow run")),
  },
};

const release: Behaviour = {
  subcommands: {
    ...each("list|ls view verify", asks("--limit|-L= --order|-O=")),
    download: downloads("--dir|-D= --output|-O= --pattern|-p= --archive|-A= --clobber --skip-existing"),
    ...each("create|new upload", alters("publishes a release", NOTES, "checked")),
    edit: alters("changes a release", NOTES),
    ...each("delete delete-asset", alters("deletes a release or its files")),
  },
};

const workflow: Behaviour = {
  subcommands: {
    ...each("list|ls view", asks("--limit|-L= --ref|-r= --yaml|-y --all|-a")),
    run: {
      ...alters("starts a workflow", "--field|-F= --raw-field|-f= --ref|-r= --json"),
      effects(call) {
        for (const field of call.values("--field")) {
          const at = field.text.indexOf("=@");
          if (at >= 0) call.use(call.slice(field, at + 2), "read");
        }
      },
    },
    ...each("enable disable", alters("turns a workflow on or off")),
  },
};

const group = (queries: string, changes: string, note: string, options = ""): Behaviour => ({
  subcommands: { ...each(queries, asks("--limit|-L=")), ...each(changes, alters(note, options, "checked")) },
});

export const gh = defineCommand({
  names: "gh",
  environment: `GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER GH_NO_EXTENSION_UPDATE_NOTIFIER GH_FORCE_TTY GH_SPINNER_DISABLED GH_TOKEN
    GITHUB_TOKEN`,
  options: OUTPUT,
  otherOptions: "checked",
  subcommands: {
    api: api({
      read: /(?:^|\/)secret-scanning\/alerts(?:\/[^/]+)?\/?$/,
      made: /\/(?:(?:registration|remove)-token|generate-jitconfig|access_tokens|conversions|token(?:\/scoped)?)\/?$/,
    }),
    pr,
    issue,
    repo,
    run,
    release,
    workflow,
    co: checkout,
    status: asks("--org|-o= --exclude|-e="),
    browse: asks("--no-browser|-n --branch|-b="),
    search: {
      subcommands: {
        ...each("code commits issues prs repos", asks("--limit|-L= --owner= --language= --match= --filename=")),
      },
    },
    discussion: group("list|ls view", "create comment edit close reopen", "changes a discussion", BODY),
    label: group("list|ls", "create edit delete clone", "changes labels"),
    cache: group("list|ls", "delete", "deletes workflow caches"),
    secret: group(
      "list|ls",
      "set delete|remove",
      "changes a secret on the forge",
      "--body|-b=secret --env-file|-f=read",
    ),
    variable: group("list|ls get", "set delete|remove", "changes a workflow variable", "--body|-b= --env-file|-f=read"),
    gist: group(
      "list|ls view",
      "create|new edit delete rename",
      "publishes or changes a gist",
      "--desc|-d= --add|-a=read",
    ),
    project: group(
      "list|ls view field-list item-list",
      "create edit close copy delete link unlink field-create field-delete item-add item-archive item-create item-delete item-edit",
      "changes a project board",
      "--body= --title=",
    ),
    "codespace|cs": group("list|ls view", "create delete edit rebuild stop ssh cp", "uses or changes a codespace"),
    "agent-task": group("list view", "create", "starts an agent on the forge", "--from-file|-F=read"),
    ...each("ssh-key gpg-key", {
      subcommands: {
        "list|ls": asks(),
        ...each("add delete", administers("changes the account's keys")),
      },
    }),
    ...each("org ruleset|rs", { subcommands: { ...each("list|ls view check", asks("--limit|-L= --org|-o=")) } }),
    attestation: { subcommands: { verify: { ...asks("--owner|-o= --bundle|-b=read"), operands: "checked" } } },
    auth: {
      subcommands: {
        status: authStatus,
        ...each("token git-credential", reveals("prints the login token")),
        ...each("login logout refresh switch setup-git", logsIn),
      },
    },
    config,
    alias: {
      subcommands: { "list|ls": "nothing", ...each("set import delete", unfollowed("changes what gh commands run")) },
    },
    "extension|ext|extensions": {
      subcommands: { "list|ls": "nothing", search: asks(), ...each("install upgrade", "install-global") },
    },
    ...each("version help completion licenses", { does: "nothing", operands: "text" }),
  },
  exampleFiles: {
    "q.graphql": "query { viewer { login } }",
    ".git/config": '[remote "origin"]\nurl = git@git.corp:a/b\n',
  },
  examples: {
    "gh pr view 12 --json title -q .title": ["fetch:forge"],
    "gh pr view https://github.com/a/b/pull/1": ["fetch:forge"],
    "gh pr list -R other.example/a/b": ["fetch:web other.example"],
    "gh pr list -R git.corp/a/b": ["fetch:forge"],
    "gh run view 1 --json jobs --jq '.jobs[].env'": ["fetch:forge"],
    "gh run view 1 --json jobs --jq env.GH_TOKEN": ["fetch:forge", "secret"],
    "gh pr create --title x --body-file .env": ["remote", "read .env"],
    "gh pr merge 12 --squash --admin": ["remote", "bypass"],
    "gh pr checkout 12": ["fetch:forge", "git:branch"],
    "gh pr checkout 12 --worktree ../review": ["fetch:forge", "git:branch", "write:create /review/**"],
    "gh run download 1 -D /tmp/logs": ["fetch:forge", "write:create /tmp/logs/**"],
    "gh repo clone a/b /tmp/b -- --depth 1": ["fetch:web github.com", "write:create /tmp/b/**"],
    "gh run download 1": ["fetch:forge", "write:create ."],
    "gh release download -R a/b": ["fetch:forge", "write:create .", "unknown"],
    "gh repo delete a/b --yes": ["remote"],
    "gh api repos/a/b/pulls --paginate": ["fetch:forge"],
    "gh api repos/a/b/issues -f title=x": ["remote"],
    "gh api repos/a/b/secret-scanning/alerts": ["fetch:forge", "secret"],
    "gh api -X POST repos/a/b/actions/runners/registration-token": ["remote", "secret"],
    "gh api repos/a/b/actions/secrets": ["fetch:forge"],
    "gh api -X GET search/issues -f q=x": ["fetch:forge"],
    "gh api -XDELETE repos/a/b": ["remote"],
    "gh api gists -F 'files[a][content]=@.env'": ["remote", "read .env"],
    "gh api https://other.example/x": ["fetch:web other.example"],
    "gh api graphql -f query='{ viewer { login } }'": ["fetch:forge"],
    "gh api graphql -F query=@q.graphql": ["fetch:forge", "read q.graphql"],
    "gh api graphql -f query='mutation { x }'": ["remote"],
    "gh api repos/a/b/contents/x | bash": ["fetch:forge", "opaque:download"],
    "gh auth status": ["fetch:forge"],
    "gh auth status -t": ["secret"],
    "gh auth token": ["secret"],
    "gh dash": ["unknown"],
  },
});
