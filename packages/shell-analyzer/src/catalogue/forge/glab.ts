import { type Behaviour, defineCommand } from "../../specs/spec.ts";
import { administers, each, reveals } from "../shared.ts";
import { alters, api, ask, asks, authStatus, checkout, clones, config, logsIn, OUTPUT, unfollowed } from "./forge.ts";

const LIST = "--output|-F= --page|-p= --per-page|-P= --label|-l= --search= --author= --assignee|-a= --branch|-b=";
const TEXT = "--push --title|-t= --description|-d= --message|-m= --notes|-N= --notes-file|-F=checked";

const group = (queries: string, changes: string, note: string, more: Behaviour["subcommands"] = {}): Behaviour => ({
  subcommands: { ...each(queries, asks(LIST)), ...each(changes, alters(note, TEXT, "checked")), ...more },
});

const printsVariables: Behaviour = { does: "secret", note: "prints CI variables", operands: "text" };

export const glab = defineCommand({
  names: "glab",
  environment: "GITLAB_TOKEN GLAB_CHECK_UPDATE NO_PROMPT",
  options: OUTPUT,
  otherOptions: "checked",
  subcommands: {
    // Unlike GitHub, GitLab gives the values of CI variables back.
    api: api({
      read: /^(?!.*projects\/[^/]+\/repository\/)(?:.*\/)?(?:variables|triggers|pipeline_schedules|terraform\/state|secure_files\/[^/]+\/download|client_keys|(?:integrations|services)(?=\/)|application\/settings)(?:\/|$)/,
      made: /(?:tokens?|rotate|runners|renew-secret|applications)\/?$/,
      fields: /\b(?:ciVariables|inheritedCiVariables|manualVariables|pipelineTriggers|runnersToken|variables *[({])/,
    }),
    mr: group(
      "list|ls view|show diff issues approvers",
      "create|new update close reopen note|comment approve revoke rebase delete subscribe unsubscribe todo",
      "changes a merge request",
      { checkout, "merge|accept": alters("merges a merge request", TEXT) },
    ),
    ...each(
      "issue incident",
      group(
        "list|ls view|show",
        "create|new update close reopen note|comment delete subscribe unsubscribe",
        "changes an issue",
      ),
    ),
    "ci|pipe|pipeline": group(
      "list|ls view status trace",
      "run run-trig retry trigger cancel delete",
      "starts or stops CI",
      {
        lint: { operands: "read", effects: ask },
        get: {
          options: `${LIST} --with-variables`,
          effects: (call) => (call.has("--with-variables") ? call.does("secret", "prints CI variables") : ask(call)),
        },
      },
    ),
    "repo|project": group(
      "list|ls view search contributors",
      "create fork update transfer mirror publish",
      "changes a repository",
      { clone: clones("gitlab.com"), delete: alters("deletes a whole repository for good") },
    ),
    release: group("list|ls view", "create upload delete", "publishes or deletes a release"),
    ...each("label milestone iteration", group("list|ls get", "create edit delete", "changes labels or milestones")),
    schedule: group("list|ls", "create update run delete", "changes or runs a pipeline schedule"),
    snippet: { subcommands: { "create|new": alters("publishes a snippet", TEXT, "read") } },
    user: { subcommands: { events: asks(LIST) } },
    "variable|var": {
      subcommands: {
        ...each("list|ls get export", printsVariables),
        ...each("set update delete", {
          ...alters("changes a CI variable", "--value|-v=secret"),
          effects: (call) => call.operands.slice(1, 2).forEach((value) => call.secret(value)),
        }),
      },
    },
    ...each("ssh-key gpg-key deploy-key token", {
      subcommands: {
        ...each("list|ls get", asks(LIST)),
        ...each("add create delete revoke rotate", administers("changes the account's keys or tokens")),
      },
    }),
    auth: {
      subcommands: {
        status: authStatus,
        ...each("git-credential docker-helper", reveals("prints the login token")),
        ...each("login logout configure-docker", logsIn),
      },
    },
    config,
    alias: {
      subcommands: { "list|ls": "nothing", ...each("set delete", unfollowed("changes what glab commands run")) },
    },
    ...each("version help completion", { does: "nothing", operands: "text" }),
  },
  examples: {
    "glab mr list -F json": ["fetch:forge"],
    "glab ci trace 12": ["fetch:forge"],
    "glab mr merge 12": ["remote"],
    "glab api projects/1/issues": ["fetch:forge"],
    "glab api projects/1/variables": ["fetch:forge", "secret"],
    "glab api projects/1/triggers": ["fetch:forge", "secret"],
    "glab api projects/1/pipeline_schedules/2": ["fetch:forge", "secret"],
    "glab api projects/1/repository/branches/variables": ["fetch:forge"],
    "glab api projects/1/access_tokens": ["fetch:forge"],
    "glab api projects/1/access_tokens -f name=a": ["remote", "secret"],
    "glab api graphql -f query='{ project { ciVariables { nodes { value } } } }'": ["fetch:forge", "secret"],
    "glab config get editor": [],
    "glab config get token -h gitlab.com": ["secret"],
  },
});
