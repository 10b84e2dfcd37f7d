import { type Behaviour, defineCommand, type Spec } from "../../specs/spec.ts";
import { administers, ASKS, changes, each, reveals } from "../shared.ts";

const STATE_VIEW: Behaviour = {
  options: "-raw -json",
  effects(call) {
    call.does("query-service");
    // Terraform hides sensitive values only in its plain listings.
    const named = call.subcommands.includes("output") && call.operands.length > 0;
    if (named || call.has("-raw", "-json"))
      call.does("secret", "prints values from the state, sensitive ones included");
  },
};

const terraform = defineCommand({
  names: "terraform tofu terragrunt",
  style: "single-dash",
  otherOptions: "checked",
  environment: "TF_VAR_* TF_IN_AUTOMATION TF_INPUT",
  leading: "-chdir=chdir",
  options: "-var= -var-file=checked -target= -out=replace -backend-config=checked",
  subcommands: {
    version: "nothing",
    fmt: { operands: "code", does: "run" },
    validate: "run",
    ...each("init get", {
      options: "-upgrade -backend[=] -migrate-state -force-copy",
      effects(call) {
        call.does(call.has("-upgrade") ? "install-new" : "install-locked");
        if (call.has("-migrate-state", "-force-copy")) call.does("remote", "moves the state to another backend");
        else if (call.value("-backend")?.text !== "false") call.does("query-service");
        if (call.words.some((word) => word.text.includes("from-module")))
          call.unknown("copies a module into this folder");
      },
    }),
    ...each("plan graph providers", { ...ASKS, effects: (call) => call.does("run") }),
    ...each("output show", STATE_VIEW),
    console: reveals("can print any value from the state"),
    state: {
      ...changes("rewrites the infrastructure's state"),
      subcommands: { ...each("list show", ASKS), pull: reveals("prints the whole state") },
    },
    workspace: { ...changes("changes the Terraform workspace"), subcommands: { show: "nothing", list: ASKS } },
    ...each("apply import refresh taint untaint force-unlock test run-all run", changes("changes real infrastructure")),
    destroy: changes("destroys real infrastructure"),
    ...each("login logout", administers("changes the stored Terraform login")),
  },
  examples: {
    "terraform -chdir=infra validate": ["run infra"],
    "terraform fmt -check -recursive": ["run"],
    "terraform init -backend=false": ["install:locked"],
    "terraform plan -out=plan.bin": ["run", "fetch:service", "write:replace plan.bin"],
    "terraform output": ["fetch:service"],
    "terraform output -raw password": ["fetch:service", "secret"],
    "terraform apply -auto-approve": ["remote"],
  },
});

export const infrastructure: readonly Spec[] = [
  terraform,
  defineCommand({
    names: "packer vagrant",
    otherOptions: "checked",
    ...changes("builds or changes virtual machines"),
    subcommands: {
      ...each("version global-status", "nothing"),
      ...each("validate fmt status", "run"),
      destroy: changes("deletes virtual machines and their data"),
    },
    examples: { "packer validate": ["run"], "vagrant destroy -f": ["remote"] },
  }),
  defineCommand({
    names: "ansible ansible-playbook ansible-pull",
    otherOptions: "checked",
    options:
      "-i|--inventory=checked -e|--extra-vars= -m= -a= -l|--limit= -t|--tags= --syntax-check --list-tasks --list-tags",
    effects(call) {
      const offline = call.program === "ansible-playbook" && call.has("--syntax-check", "--list-tasks", "--list-tags");
      if (offline) call.does("run");
      else call.does("remote", "runs tasks on the inventory's machines");
      for (const playbook of call.operands) call.use(playbook, offline ? "code" : "checked");
      for (const variables of call.values("-e"))
        if (variables.prefix.startsWith("@")) call.read(call.slice(variables, 1));
    },
    examples: { "ansible all -m ping": ["remote"], "ansible all -m ping -e @.env": ["remote", "read .env"] },
  }),
];
