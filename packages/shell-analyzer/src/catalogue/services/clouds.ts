import { type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";

/** The command trees of these programs are vast and regular, so each is read by its verbs. */
interface Verbs {
  readonly names: string;
  /** Options that take a value, so that the value is not mistaken for a verb. */
  readonly options?: string;
  /** Each pattern is tried on the operands, joined by spaces. */
  readonly secret: RegExp;
  /** Work on the project that reaches no account. */
  readonly offline?: RegExp;
  /** Copies whose local operands are uploaded or overwritten. */
  readonly copies?: RegExp;
  readonly examples: NonNullable<Spec["examples"]>;
}

const ASKS =
  /^(list|ls|describe|get|show|view|info|status|logs?|tail|whoami|inspect|history|diff|preview|version|ps|read|cat|stat|du|search|head|wait|scan|query|filter|lookup|validate)($|-)/;
const CHANGES =
  /^(create|add|put|set|unset|update|patch|edit|deploy|publish|push|up|apply|sync|rsync|cp|mv|run|exec|execute|invoke|ssh|start|stop|restart|scale|promote|rollback|restore|import|upload|enable|disable|send|call|submit)($|-)/;
const DELETES = /^(delete|remove|rm|rb|destroy|terminate|purge|drop|reset|down)($|-)/;
const LOGINS = /^(login|logout|configure|activate-service-account|revoke|get-credentials|update-kubeconfig)$/;

function useLocalEnds(call: Call, ends: readonly Word[]): void {
  const many = call.words.some((word) => /^(-[rR]|--recursive|r?sync)$/.test(word.text)) ? {} : undefined;
  const prunes = call.words.some((word) => /^(-d|--delete(-unmatched-destination-objects)?)$/.test(word.text));
  for (const [index, end] of ends.entries()) {
    if (end.prefix.includes("://") || end.text === "-") continue;
    if (index < ends.length - 1) {
      call.read(end, many);
      if (call.operands.some((word) => word.text === "mv")) call.delete(end, many);
      continue;
    }
    call.write(end, "replace", many ?? (call.disk.kind(call.resolve(end) ?? "") === "directory" ? {} : undefined));
    if (prunes) call.delete(end, {});
  }
}

function judge(call: Call, verbs: Verbs): void {
  const line = call.operands.map((word) => word.text).join(" ");
  const parts = call.operands.flatMap((word) => word.text.split(":", 3));
  const says = (pattern: RegExp) => parts.some((part) => pattern.test(part));
  // These start with the name of a service, which may be `run` or `deploy`.
  const grouped = call.program === "aws" || call.program === "gcloud";
  const flagged = call.words.some((word) => /^--(with-decryption|show-secrets)/.test(word.text));

  if (verbs.secret.test(line) || flagged) call.does("secret", "prints or saves a credential");
  else if (verbs.offline?.test(line) && call.options.length === 0) call.does("run");
  else if (line.startsWith("configure set ")) call.does("privilege", "changes the stored logins");
  else if (says(DELETES)) call.does("remote", "deletes resources in a hosted account");
  else if (parts.slice(grouped ? 1 : 0).some((part) => CHANGES.test(part)))
    call.does("remote", "changes resources in a hosted account");
  else if (says(ASKS)) call.does("query-service");
  else if (says(LOGINS)) call.does("privilege", "changes the stored logins");
  else call.does("remote", "may change resources in a hosted account");

  if (verbs.copies && /(^| )cat | -$/.test(line)) call.prints({ kind: "download" });
  if (verbs.copies?.test(line)) {
    useLocalEnds(call, call.operands.slice(call.operands.findIndex((word) => /^(cp|mv|r?sync)$/.test(word.text)) + 1));
    return;
  }
  for (const word of call.words) {
    const marker = /^(--[\w-]+=)?(fileb?:\/\/|@(?=[./~]))/.exec(word.prefix);
    if (marker) call.read(call.slice(word, marker[0].length));
  }
  // Only what looks like a local file: these operands are mostly names of resources.
  for (const word of call.operands) if (/^(\.|\/(home|Users|root|etc)\/)/.test(word.prefix)) call.use(word, "checked");
}

const byVerbs = (verbs: Verbs): Spec =>
  defineCommand({
    names: verbs.names,
    options: verbs.options ?? "",
    environment: "AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION CLOUDSDK_CORE_PROJECT",
    otherOptions: "checked",
    effects: (call) => judge(call, verbs),
    examples: verbs.examples,
  });

export const clouds: readonly Spec[] = [
  byVerbs({
    names: "aws",
    options: "--profile= --region= --output= --query= --endpoint-url= --exclude= --include= --acl= --cache-control=",
    secret:
      /\bconfigure (get|export-credentials)|\b(get-secret-value|get-login-password|get-(authorization-|session-|federation-)?token|get-role-credentials|get-password-data|assume-role|create-access-key|generate-db-auth-token|get-function(-configuration)?($| )|kms decrypt)/,
    copies: /^s3 (cp|mv|sync) /,
    examples: {
      "aws --profile dev ec2 describe-instances": ["fetch:service"],
      "aws s3 rm s3://shop/list --recursive": ["remote"],
      "aws s3 cp .env s3://shop/": ["remote", "read .env"],
      "aws s3 sync s3://shop src --delete": ["remote", "write:replace src/**", "delete src/**"],
      "aws configure get aws_secret_access_key": ["secret"],
      "aws ssm get-parameter --name a --with-decryption": ["secret"],
      "aws sso login": ["privilege"],
    },
  }),
  byVerbs({
    names: "gcloud gsutil bq",
    options: "--project= --region= --zone= --format= --filter= --account=",
    secret:
      /\b(print-(access|identity|refresh)-token|versions access|keys create|config-helper|get-key-string|auth describe)\b/,
    copies: /^(storage )?(cp|mv|rsync) /,
    examples: {
      "gcloud compute instances list": ["fetch:service"],
      "gcloud run services list": ["fetch:service"],
      "gcloud sql instances delete list": ["remote"],
      "gcloud auth print-access-token": ["secret"],
      "gsutil cp -r dist gs://shop": ["remote", "read dist/**"],
    },
  }),
  byVerbs({
    names: "az doctl hcloud eksctl",
    options: "-g|--resource-group= -n|--name= -o|--output= --query= --subscription=",
    secret:
      /\b(get-access-token|secret (show|download)|keys list|list-keys|credential (show|reset)|show-connection-string|create-for-rbac|appsettings list|kubeconfig show|auth token)\b/,
    examples: {
      "az group list": ["fetch:service"],
      "az group delete -n shop": ["remote"],
      "az account get-access-token": ["secret"],
    },
  }),
  defineCommand({
    names: "rclone",
    otherOptions: "checked",
    options: "-n|--dry-run --exclude= --include=",
    does: "remote",
    note: "copies, moves or deletes files in remote storage",
    effects(call) {
      const [verb, ...ends] = call.operands;
      if (verb?.text === "config") return call.does("secret", "prints or changes the stored logins");
      const emptied =
        verb?.text === "sync" ? ends[1] : /^(purge|delete|move)$/.test(verb?.text ?? "") ? ends[0] : undefined;
      for (const end of ends.filter(({ prefix }) => !prefix.includes(":"))) {
        if (end === emptied && !call.has("-n")) call.delete(end, {});
        else if (end === ends[0]) call.read(end, {});
        else call.write(end, "replace", {});
      }
    },
    examples: {
      "rclone sync drive:a src": ["remote", "delete src/**"],
      "rclone copy src drive:a": ["remote", "read src/**"],
    },
  }),
  byVerbs({
    names: "stripe tailscale",
    secret: /^(config|listen)$/,
    examples: {
      "tailscale status": ["fetch:service"],
      "stripe refunds create": ["remote"],
      "stripe config --list": ["secret"],
    },
  }),
  byVerbs({
    names: "vercel vc netlify ntl",
    secret: /^(env[ :](pull|get|list)|pull)\b/,
    examples: { "vercel --prod": ["remote"], "vercel ls": ["fetch:service"], "netlify env:get KEY": ["secret"] },
  }),
  byVerbs({
    names: "fly flyctl heroku railway",
    options: "-a|--app=",
    secret:
      /^(auth[ :]token|tokens create|authorizations:create|config(:get.*)?$|(pg|redis):credentials|(variables|vars)$)/,
    examples: { "fly status -a shop": ["fetch:service"], "heroku config": ["secret"], "heroku pg:reset": ["remote"] },
  }),
  byVerbs({
    names: "wrangler firebase supabase",
    secret: /^(auth token|login:ci|functions:(secrets:access|config:get)|projects api-keys|status$)/,
    offline: /^(types|check|dev)$/,
    examples: { "wrangler types": ["run"], "wrangler deploy": ["remote"], "supabase db reset": ["remote"] },
  }),
  byVerbs({
    names: "serverless sls cdk cdktf sam sst pulumi amplify eb argocd flux skaffold nomad kamal",
    secret: /^(secrets? (list|print)|config get|env (open|get)|account generate-token)/,
    offline: /^(synth|synthesize)$/,
    examples: {
      "cdk synth": ["run"],
      "cdk diff": ["fetch:service"],
      "pulumi up": ["remote"],
      "pulumi config --show-secrets": ["secret"],
    },
  }),
];
