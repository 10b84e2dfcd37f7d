import { type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";
import { allIfFolder, kindOf } from "../files/operands.ts";
import { markSecrets, textOf } from "../shared.ts";
import { onlyQueries } from "./sql.ts";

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
  /** Operations that save their answer in the file that an operand names. */
  readonly saves?: RegExp;
  readonly examples: NonNullable<Spec["examples"]>;
}

const ASKS =
  /^(list|ls|describe|get|show|view|info|status|logs?|tail|whoami|inspect|history|diff|preview|version|ps|read|cat|stat|du|search|head|wait|scan|query|filter|lookup|validate)($|-)/;
const CHANGES =
  /^(create|add|put|set|unset|update|patch|edit|deploy|publish|push|up|apply|sync|rsync|cp|mv|run|exec|execute|invoke|ssh|start|stop|restart|scale|promote|rollback|restore|import|upload|enable|disable|send|call|submit)($|-)/;
const DELETES = /^(delete|remove|rm|rb|destroy|terminate|purge|drop|reset|down)($|-)/;
const LOGINS = /^(login|logout|configure|activate-service-account|revoke)$/;
/** These would read as a query or a plain change by their verbs. */
const STORES_LOGIN =
  /^configure (set|import) |\b(get-credentials|update-kubeconfig|write-kubeconfig|kubeconfig save)\b/;
const DOWNLOADS = /^(download|export|dump|backup|get|access)($|-)/;
const SHOWS_SECRETS = /^--(with-decryption|show-(secrets|values)|include-values?|expose-token)/;
/** Options that name a local file or folder, which a download replaces and any other verb may upload. */
const FILE_OPTION = /^(-f|--(file|file-path|dest|destination|source|([\w-]+-)?out(put)?-?(file|dir)))(=|$)/;

function useLocalEnds(call: Call, ends: readonly Word[]): void {
  const many = call.words.some((word) => /^(-[rR]|--recurs(ive|e)|r?sync)$/.test(word.text)) ? {} : undefined;
  const prunes = call.words.some((word) => /^(-d|--delete(-unmatched-destination-objects)?)$/.test(word.text));
  const isRemote = ({ prefix }: Word) => /^[\w@.-]+:/.test(prefix);
  for (const [index, end] of ends.entries()) {
    if (isRemote(end) || end.text === "-") continue;
    // The last operand may be the value of an option that is not listed.
    if (index === ends.length - 1 || ends.slice(0, index).some(isRemote)) {
      call.write(end, "replace", many ?? allIfFolder(call, end));
      if (prunes) call.delete(end, {});
    } else {
      call.read(end, many);
      if (call.operands.some((word) => word.text === "mv")) call.delete(end, many);
    }
  }
}

/** The operands after the service and the operation that cannot be the value of an option. */
function freeOperands({ words, operands }: Call): Word[] {
  const takesValue = /^--(?!no-|debug$)[\w-]+$/;
  return operands.slice(2).filter((word) => !takesValue.test(words[words.indexOf(word) - 1]?.text ?? ""));
}

function useNamedFiles(call: Call, downloads: boolean): void {
  for (const [index, word] of call.words.entries()) {
    const marker = /^(--[\w-]+=)?(fileb?:\/\/|@(?=[./~]))/.exec(word.prefix);
    if (marker) call.read(call.slice(word, marker[0].length));
    const option = FILE_OPTION.exec(word.prefix)?.[0];
    const file = option && (option.endsWith("=") ? call.slice(word, option.length) : call.words[index + 1]);
    if (!file || file.prefix.includes(":")) continue;
    if (option.includes("out") || (downloads && !option.startsWith("--source")))
      call.write(file, "replace", allIfFolder(call, file));
    else if (kindOf(call, file) === "file") call.read(file);
  }
  // Only what looks like a local file: these operands are mostly names of resources.
  for (const word of call.operands) if (/^(\.|\/(home|Users|root|etc)\/)/.test(word.prefix)) call.use(word, "checked");
}

function judge(call: Call, verbs: Verbs): void {
  const line = call.operands.map((word) => word.text).join(" ");
  const parts = call.operands.flatMap((word) => word.text.split(":", 3));
  const says = (pattern: RegExp) => parts.some((part) => pattern.test(part));
  // These start with the name of a service, which may be `run` or `deploy`.
  const grouped = call.program === "aws" || call.program === "gcloud";
  // A function may well be called `get-token`.
  const command = call.program === "aws" ? [...call.operands.slice(0, 2), ...freeOperands(call)] : call.operands;
  const flagged = call.words.some((word) => SHOWS_SECRETS.test(word.text));
  const runsSql = call.program === "bq" && says(/^query$/) && !onlyQueries(line.replace(/^query |`[\w.-]+`/g, " "));

  if (verbs.secret.test(command.map(textOf).join(" ")) || flagged) call.does("secret", "prints or saves a credential");
  else if (verbs.offline?.test(line) && call.options.length === 0) call.does("run");
  else if (STORES_LOGIN.test(line)) call.does("privilege", "changes the stored logins");
  else if (says(DELETES)) call.does("remote", "deletes resources in a hosted account");
  else if (runsSql || parts.slice(grouped ? 1 : 0).some((part) => CHANGES.test(part)))
    call.does("remote", "changes resources in a hosted account");
  else if (says(ASKS)) call.does("query-service");
  else if (says(LOGINS)) call.does("privilege", "changes the stored logins");
  else call.does("remote", "may change resources in a hosted account");

  if (says(/^login$/) || says(/^(mysql|postgres|sql)$/)) markSecrets(call, call.values("-p"));
  if (says(/^(secrets?|put-parameter)$/)) {
    markSecrets(call, call.values("--value"));
    markSecrets(call, call.operands, /^\w+=(.+)/dgs);
  }
  if (verbs.copies && /(^| )cat | -$/.test(line)) call.prints({ kind: "download" });
  if (verbs.saves?.test(line)) for (const file of freeOperands(call)) call.save(file, "replace", { kind: "download" });
  if (!verbs.copies?.test(line)) return useNamedFiles(call, says(DOWNLOADS));
  useLocalEnds(call, call.operands.slice(call.operands.findIndex((word) => /^(s?cp|mv|r?sync)$/.test(word.text)) + 1));
}

/** Matches any of the patterns, apart by commas, as whole operands. */
const anyOf = (patterns: string): RegExp => new RegExp(`(^| )(${patterns.split(/,\s+/).join("|")})( |$)`);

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
    options: `--profile= --region= --output= --query= --endpoint-url= --ca-bundle= --color= --cli-read-timeout=
      --cli-connect-timeout= --exclude= --include= --acl= --cache-control= --content-type= --storage-class= --sse= --value= --secret-string=secret`,
    secret: anyOf(`configure (get(?! ([a-z-]+[.])*(region|output)$)|export-credentials), credential-helper, get-login,
      (get|generate|request|reset)-(?!random)[a-z0-9-]*(token|credentials?|password)(-(for|with|from)-[a-z-]+)?,
      create-(token|[a-z-]*-(token|credential)), (batch-)?get-secret-value, get-password-data, (admin-)?initiate-auth,
      assume-[a-z-]*(role|root)[a-z-]*, (create|download)-[a-z-]*(access-key|key-pair), create-keys-and-certificate,
      get-(resource-api-key|stream-key|bucket-access-keys|[a-z]+-access(-details)?), list-api-keys, export-certificate,
      describe-(user-pool-client|vpn-connections), get-function(-configuration)?,
      kms (decrypt|derive-shared-secret|generate-data-key(-pair)?)`),
    copies: /^s3 (cp|mv|sync) /,
    saves: anyOf(`get-object(-torrent|-annotation)?, select-object-content, invoke(-model|-endpoint|-agent-runtime)?,
      get-(export|sdk|job-output|package-version-asset|introspection-schema|code-binding-source|raw-message-content),
      get-((latest-)?configuration|hosted-configuration-version|snapshot-block|clip|media[a-z-]*|[a-z-]*tile),
      (get|update|delete)-thing-shadow, export-api, synthesize-speech, cloudfront get-function`),
    examples: {
      "aws --profile dev ec2 describe-instances": ["fetch:service"],
      "aws s3 rm s3://shop/list --recursive": ["remote"],
      "aws s3 cp .env s3://shop/": ["remote", "read .env"],
      "aws s3 sync s3://shop src --delete": ["remote", "write:replace src/**", "delete src/**"],
      "aws configure get aws_secret_access_key": ["secret"],
      "aws ssm get-parameter --name a --with-decryption": ["secret"],
      "aws configure get region": ["fetch:service"],
      "aws redshift get-cluster-credentials": ["secret"],
      "aws apigateway get-api-key --api-key a --include-value": ["secret"],
      "aws iam get-account-password-policy": ["fetch:service"],
      "aws lambda get-policy --function-name get-token": ["fetch:service"],
      "aws iam get-credential-report": ["fetch:service"],
      "aws s3api get-object --bucket shop --key a notes.md": ["fetch:service", "write:replace notes.md"],
      "aws s3api get-object notes.md --bucket shop --key a": ["fetch:service", "write:replace notes.md"],
      "aws s3api get-object-acl --bucket shop --key a": ["fetch:service"],
      "aws lambda invoke --function-name a --no-cli-pager out.json": ["remote", "write:replace out.json"],
      "aws iam create-virtual-mfa-device --outfile a.png": ["remote", "write:replace a.png"],
      "aws s3 cp s3://shop/a notes.md --request-payer requester": [
        "remote",
        "write:replace notes.md",
        "write:replace requester",
      ],
      "aws sso login": ["privilege"],
    },
  }),
  byVerbs({
    names: "gcloud gsutil bq",
    options: "--project= --region= --zone= --format= --filter= --account=",
    secret: anyOf(`(print|generate|fetch|create)-[a-z-]*token, (config|docker|git)-helper, get-(key|auth)-string,
      versions access, (keys|hmac) create, auth (describe|token), reset-([a-z]+-)?(password|secret), sign-jwt,
      kms ([a-z]+-)?decrypt`),
    copies: /^(alpha |beta )?(storage |compute )?(s?cp|mv|rsync) /,
    examples: {
      "gcloud compute instances list": ["fetch:service"],
      "gcloud run services list": ["fetch:service"],
      "gcloud sql instances delete list": ["remote"],
      "gcloud redis instances get-auth-string cache": ["secret"],
      "gcloud container clusters get-credentials shop": ["privilege"],
      "gcloud compute scp web:/etc/app.conf a.conf --zone a": ["remote", "write:replace a.conf"],
      "bq query 'select 1 from `shop.orders`'": ["fetch:service"],
      "bq query 'DELETE FROM shop.orders WHERE true'": ["remote"],
      "gcloud auth print-access-token": ["secret"],
      "gsutil cp -r dist gs://shop": ["remote", "read dist/**"],
    },
  }),
  byVerbs({
    names: "az doctl hcloud eksctl",
    options:
      "-g|--resource-group= -n|--name= -o|--output= --query= --subscription= --value= -p|--password= --connection-string=secret",
    secret: anyOf(`get-(access-token|sas-urls|encryption-key), generate-sas, create-for-rbac, auth token, show-secret,
      (list|regenerate|renew)-[a-z-]*(keys?|credentials|connection-strings|publishing-profiles|tokens|password),
      secret (show|download|set), secrets list, key decrypt, (keys|(?<!keyvault )key) (list|renew|regenerate),
      (admin|shared|query)-key (show|list|renew), credential (show|reset|renew|regenerate|generate), kubeconfig show,
      show-connection-string, (appsettings|connection-string) list, databases connection, registry docker-config`),
    examples: {
      "az group list": ["fetch:service"],
      "az group delete -n shop": ["remote"],
      "az webapp deployment list-publishing-profiles -n shop": ["secret"],
      "az eventgrid topic key list -n shop": ["secret"],
      "az keyvault key list --vault-name shop": ["fetch:service"],
      "az acr login -n shop --expose-token": ["secret"],
      "az storage blob download -c a -n b -f notes.md": ["remote", "write:replace notes.md"],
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
