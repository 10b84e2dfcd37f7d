import { type Behaviour, type Call, defineCommand, type Spec } from "../../specs/spec.ts";
import { administers, changes, each, markSecrets, REPORTS, reveals } from "../shared.ts";

const REVEALS = { ...reveals("can print a stored secret"), otherOptions: "checked" } as const;
const CHANGES = changes("changes stored secrets");
const marksValues = (call: Call) => markSecrets(call, call.operands, /^[\w.-]+=([^@].*)/dgs);

const WITH_SECRETS: Behaviour = {
  options: "--env-file=read -p|--project= -c|--config= --env= --command=shell",
  stopsAtOperand: true,
  effects(call) {
    call.does("secret", "hands stored secrets to a command");
    if (call.operands.length > 0) call.exec(call.operands);
  },
};

/** Whatever these are not known to do is taken to print a secret. */
export const vaults: readonly Spec[] = [
  defineCommand({
    names: "vault bao",
    style: "single-dash",
    ...REVEALS,
    subcommands: {
      version: "nothing",
      ...each("status list", "query-service"),
      ...each("delete secrets policy auth", CHANGES),
      kv: {
        ...REVEALS,
        subcommands: {
          list: "query-service",
          ...each("put patch delete destroy rollback", { ...CHANGES, operands: "checked", effects: marksValues }),
        },
      },
      write: { ...REVEALS, operands: "checked", effects: marksValues },
      ...each("login unseal", {
        ...REVEALS,
        options: "-method=",
        effects: (call) => markSecrets(call, call.operands, /^([^=]+)$/dg),
      }),
    },
    examples: {
      "vault kv get app": ["secret"],
      "vault kv list app": ["fetch:service"],
      "vault kv destroy app": ["remote"],
    },
  }),
  defineCommand({
    names: "op doppler infisical bw",
    ...REVEALS,
    subcommands: { ...each("whoami me status", "query-service"), run: WITH_SECRETS },
    examples: { "op read op://dev/db/password": ["secret"], "doppler run -- rm a": ["secret", "delete a"] },
  }),
  defineCommand({
    names: `sops pass gopass lpass rbw dcli keepassxc-cli secret-tool kwallet-query keyring keyctl systemd-creds envchain
      ansible-vault aws-vault aws-sso saml2aws gimme-aws-creds granted chamber berglas summon teller`,
    ...REVEALS,
    examples: { "pass show mail": ["secret"], "sops -d": ["secret"] },
  }),
  defineCommand({
    names: `docker-credential-* git-credential-* cargo-credential-* terraform-credentials-* kubelogin kubectl-oidc_login
      gke-gcloud-auth-plugin aws-iam-authenticator aws_signing_helper oauth2l`,
    ...REVEALS,
    subcommands: { version: "nothing", ...each("store erase", administers("changes a stored login")) },
    examples: {
      "docker-credential-desktop get": ["secret"],
      "git-credential-osxkeychain erase": ["privilege"],
      "docker-credential-ecr-login version": [],
      "gke-gcloud-auth-plugin": ["secret"],
      "gke-gcloud-auth-plugin --version": [],
      "docker-credentials get": ["unknown"],
    },
  }),
  defineCommand({
    names: "security",
    options: "-w|-p|-P=secret",
    otherOptions: "checked",
    ...administers("changes the keychain or what this machine trusts"),
    subcommands: {
      ...each("find-identity find-certificate show-keychain-info", { ...REPORTS, options: "-p" }),
      ...each("find-generic-password find-internet-password dump-keychain export", { ...REVEALS, options: "-w -p" }),
    },
    examples: {
      "security find-identity -v": [],
      "security find-generic-password -w": ["secret"],
      "security add-trusted-cert": ["privilege"],
    },
  }),
];
