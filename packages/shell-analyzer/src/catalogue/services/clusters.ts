import { type Behaviour, type Call, defineCommand, type Spec } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { administers, ASKS, changes, each, markSecrets, REPORTS, reveals } from "../shared.ts";
import { checkInnerCommand, COPY, LOGS_IN } from "./containers.ts";

function readManifests(call: Call): void {
  for (const file of call.values("--filename")) {
    if (file.prefix.includes("://")) call.emit({ kind: "fetch", source: "web", host: undefined }, file);
    else call.use(file, "read");
  }
  if (call.operands[0]?.text === "secret") markSecrets(call, call.values("--from-literal"), /=(.+)/dgs);
  if (call.dashes !== undefined) checkInnerCommand(call, call.operands.slice(call.dashes));
  for (const file of call.values("--from-file")) call.read(call.slice(file, file.prefix.indexOf("=") + 1));
}

const applies = (note: string): Behaviour => ({
  options:
    "-f|--filename= -k|--kustomize=read --from-file= --from-env-file=read --from-literal= --key=read --cert=read",
  operands: "text",
  ...changes(note),
  effects: readManifests,
});

const kubectl = defineCommand({
  names: "kubectl oc",
  otherOptions: "checked",
  // A kubeconfig can name a program that supplies the credentials.
  options: `-A|--all-namespaces -n|--namespace= --context= --cluster= --user= -l|--selector= -o|--output= -c|--container=
    -v|--v= --kubeconfig=! --profile-output|--log-file=replace --cache-dir|--output-directory=edit`,
  subcommands: {
    get: {
      options: "--raw= --template=",
      effects(call) {
        call.does("query-service");
        const named = [...call.operands, ...call.values("--raw")].some((word) =>
          /(^|[,/])secrets?($|[,/.?])/i.test(word.text),
        );
        const format = call.value("--output")?.text ?? "wide";
        if (named && (call.has("--raw", "--template", "-v") || !["wide", "name"].includes(format))) {
          call.does("secret", "prints a Kubernetes secret");
        }
      },
    },
    ...each("describe logs top events explain api-resources api-versions cluster-info wait", ASKS),
    diff: {
      options: "-f|--filename= --show-secrets",
      ...ASKS,
      effects(call) {
        readManifests(call);
        if (call.has("--show-secrets")) call.does("secret", "prints a Kubernetes secret");
      },
    },
    whoami: {
      options: "-t|--show-token",
      effects: (call) =>
        call.has("-t") ? call.does("secret", "prints the session's token") : call.does("query-service"),
    },
    ...each("oidc-login view-secret extract", reveals("prints a token or a Kubernetes secret")),
    ...each("login logout", LOGS_IN),
    version: { options: "--client", effects: (call) => call.does(call.has("--client") ? "nothing" : "query-service") },
    kustomize: { options: "-o|--output=replace", otherOptions: "unknown", effects: render },
    auth: { ...changes("changes a cluster's roles"), subcommands: each("can-i whoami", ASKS) },
    config: {
      ...administers("changes which cluster and credentials kubectl uses"),
      subcommands: {
        ...each("current-context get-contexts get-clusters get-users", REPORTS),
        "use-context|use": changes("changes which cluster later commands go to"),
        view: {
          options: "--raw[=] --flatten[=]",
          effects: (call) =>
            call.has("--raw", "--flatten")
              ? call.does("secret", "prints cluster credentials")
              : call.does("query-service"),
        },
      },
    },
    rollout: { ...changes("restarts or rolls back a workload"), subcommands: each("status history", ASKS) },
    create: {
      ...applies("creates resources in a cluster"),
      subcommands: { token: reveals("prints a service account's token") },
    },
    delete: applies("deletes resources from a cluster"),
    ...each(
      "apply replace patch edit scale autoscale set label annotate expose run debug attach cordon uncordon drain taint",
      applies("changes resources in a cluster"),
    ),
    ...each("port-forward proxy", changes("opens a tunnel into a cluster")),
    cp: COPY,
    exec: {
      traits: ["wrapper"],
      effects(call) {
        call.does("remote", "runs a command in a pod");
        checkInnerCommand(call, call.operands.slice(call.dashes ?? 1));
      },
    },
  },
  examples: {
    "kubectl -n shop get pods -o yaml": ["fetch:service"],
    "kubectl get secrets": ["fetch:service"],
    "kubectl get secret/db -o json": ["fetch:service", "secret"],
    "kubectl get secret db -v=8": ["fetch:service", "secret"],
    "kubectl diff -f a.yaml --show-secrets": ["fetch:service", "read a.yaml", "secret"],
    "kubectl version --client --profile-output=a.md": ["write:replace a.md"],
    "kubectl cp api:/etc/app.conf a.conf": ["remote", "write:replace a.conf"],
    "oc whoami": ["fetch:service"],
    "oc whoami -t": ["secret"],
    "kubectl config view --raw": ["secret"],
    "kubectl config current-context": [],
    "kubectl apply -f k8s/app.yaml": ["remote", "read k8s/app.yaml"],
    "kubectl create secret generic app --from-env-file=.env": ["remote", "read .env"],
    "kubectl exec api -- printenv": ["remote", "secret"],
    "kubectl delete ns shop": ["remote"],
  },
});

/** Rendering is `run` for a folder here, and a download for anything else. */
function render(call: Call): void {
  const source = call.operands.at(-1);
  if (source && !/^\.\.?(\/|$)/.test(source.prefix) && !kindOf(call, source)) call.does("query-service");
  else call.emit({ kind: "run", path: call.resolve(source ?? ".") }, source);
}

const SHOWS_VALUES = "prints a release's values, which often hold secrets";

const helm = defineCommand({
  names: "helm",
  otherOptions: "checked",
  options: `-n|--namespace= --kube-context= --kubeconfig=! -f|--values=read --set= --set-string= --set-json= --set-file=!
    --version= --post-renderer=! -s|--show-only= --repo=! --output-dir=!`,
  subcommands: {
    version: REPORTS,
    lint: { operands: "code", does: "run" },
    template: {
      options: "--debug --include-crds --kube-version= -a|--api-versions=",
      otherOptions: "unknown",
      effects: render,
    },
    ...each("list|ls history search show|inspect", ASKS),
    status: {
      ...ASKS,
      options: "-o|--output= --debug",
      effects(call) {
        if (call.has("--debug") || (call.value("-o")?.text ?? "table") !== "table") call.does("secret", SHOWS_VALUES);
      },
    },
    get: reveals(SHOWS_VALUES),
    registry: LOGS_IN,
    repo: {
      does: "unknown",
      note: "changes the chart repositories",
      subcommands: { "list|ls": REPORTS, "update|up": ASKS },
    },
    "dependency|dep": { subcommands: { "list|ls": REPORTS, build: "install-locked", "update|up": "install-new" } },
    ...each("install upgrade rollback test", changes("changes a release in a cluster")),
    "uninstall|delete|del|un": changes("deletes a release from a cluster"),
    push: "send",
  },
  examples: {
    "helm template shop ./chart -f values.yaml": ["run chart", "read values.yaml"],
    "helm template shop bitnami/redis": ["fetch:service"],
    "helm uninstall shop": ["remote"],
    "helm status shop": ["fetch:service"],
    "helm status shop -o json": ["fetch:service", "secret"],
    "helm get values shop": ["secret"],
  },
});

export const clusters: readonly Spec[] = [
  kubectl,
  helm,
  defineCommand({
    names: "kustomize",
    subcommands: { version: REPORTS, build: { options: "-o|--output=replace", effects: render } },
    examples: { "kustomize build ./k8s": ["run k8s"], "kustomize build --enable-exec .": ["run", "unknown"] },
  }),
  defineCommand({
    names: "kind k3d minikube colima",
    otherOptions: "checked",
    ...changes("changes a local cluster or virtual machine"),
    subcommands: {
      ...each("version status ip list", REPORTS),
      get: { subcommands: { ...each("clusters nodes", REPORTS), kubeconfig: reveals("prints cluster credentials") } },
      kubeconfig: reveals("prints cluster credentials"),
      delete: changes("deletes a local cluster and its data"),
    },
    examples: { "kind get clusters": [], "kind get kubeconfig": ["secret"], "minikube delete": ["remote"] },
  }),
];
