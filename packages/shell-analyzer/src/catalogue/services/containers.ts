import { type Behaviour, type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";
import { allIfFolder, below } from "../files/operands.ts";
import { administers, changes, each, reveals } from "../shared.ts";
import { controlsOwnServices, runsInOwnService } from "./compose.ts";

/** Asks the engine something. One on another machine is a service. */
function query(call: Call): void {
  if (call.has("--host", "--context")) call.does("query-service");
}

const QUERY: Behaviour = { effects: query };

const COMMAND_FIELD = /json|\.(Command|CreatedBy)|\{\{[^}]*\.(?!\w)/;

/** Lists containers or an image's layers. Their commands are cut short unless asked for in full. */
const LIST: Behaviour = {
  options: "-q|--quiet -f|--filter= --format= --no-trunc",
  effects(call) {
    query(call);
    const format = call.value("--format");
    if (call.has("--quiet") && !format) return call.prints({ kind: "token" });
    const showsCommands = !format?.literal || !format.text.includes("{{") || COMMAND_FIELD.test(format.text);
    const inFull = call.has("--no-trunc") || (call.program === "podman" && format?.text.includes("json"));
    if (showsCommands && inFull) call.does("secret", "prints whole command lines, with the passwords given in them");
  },
};

/** The words after the container go to `ps`, or for Podman name the columns. */
const TOP: Behaviour = {
  stopsAtOperand: true,
  effects(call) {
    query(call);
    const columns = call.operands.slice(1).flatMap(({ text }) => text.split(","));
    const isPlain = (column: string) => /^(-[eA]?o|p?pid|user|comm|state?|etime|rss|vsz|[%p](cpu|mem))$/.test(column);
    if (columns.length === 0 || !columns.every(isPlain) || call.subcommands.includes("compose"))
      call.does("secret", "prints the command lines in a container, with the passwords given in them");
  },
};

const LOGS: Behaviour = { options: "-f|--follow -t|--timestamps -n|--tail= --since= --until=", effects: query };

const PLAIN_FIELD =
  /\{\{ ?(json )?\.(State|Name|Id|ID|Image|Created|RestartCount|NetworkSettings|Mounts|Size|Architecture|Os|RepoTags|RepoDigests|Config\.(Image|Labels|ExposedPorts|User|WorkingDir))(\.\w+)* ?\}\}/g;

const INSPECT: Behaviour = {
  options: "-f|--format=",
  effects(call) {
    query(call);
    const format = call.value("--format");
    const plain = format?.literal && format.text.includes("{{") && !format.text.replace(PLAIN_FIELD, "").includes("{{");
    if (!plain && !call.discardsOutput) call.does("secret", "can print a container's environment");
  },
};

function useMount(call: Call, source: Word): void {
  if (/(docker|podman|containerd)\.sock$|^\/(var\/)?(run\/?)?$/.test(source.text)) {
    call.does("privilege", "gives a container control of this machine");
  } else if (!source.literal || /^[./~]/.test(source.text)) call.read(source);
}

function checkContainer(call: Call): void {
  const sharesHost = call.values("--pid").some((word) => word.text === "host");
  if (sharesHost || call.has("--privileged", "--cap-add", "--device", "--security-opt")) {
    call.does("privilege", "gives a container control of this machine");
  }
  for (const volume of call.values("--volume")) {
    if (volume.text.includes(":")) useMount(call, call.slice(volume, 0, volume.text.indexOf(":")));
  }
  for (const mount of call.values("--mount")) {
    const [whole, source] = /^(?:.*,)?(?:source|src)=([^,]*)/.exec(mount.text) ?? [];
    if (whole && source) useMount(call, call.slice(mount, whole.length - source.length, whole.length));
  }
}

/** Looks at a command that runs in a container or pod: for its passwords, and whether it prints its environment. */
export function checkInnerCommand(call: Call, words: readonly Word[]): void {
  call.elsewhere(words);
  const line = words.map((word) => word.text).join(" ");
  if (/(^|[;&|] *|-\w*c )([\w/]{0,64}\/)?(printenv\b|env *($|[;&|]))|\/proc\/\S{1,32}\/environ/.test(line)) {
    call.does("secret", "prints a container's environment");
  }
}

const inContainer = (note: string, isOwn?: (call: Call, note: string) => boolean): Behaviour => ({
  traits: ["wrapper"],
  options: `-d|--detach -i|--interactive -t|--tty -T --rm --init --read-only --privileged -P --no-deps --no-TTY|--no-tty --service-ports --build --quiet-pull -e|--env= --name=
    --env-file=read -v|--volume= --mount= -p|--publish= -w|--workdir= -u|--user= --entrypoint= --network|--net= --pid=
    --platform= --restart= --pull= -l|--label= -m|--memory= --cpus= --gpus= --add-host= -h|--hostname= --shm-size=
    --tmpfs= --ulimit= --ipc= --dns= --expose= --link= --volumes-from= --health-cmd= --health-interval= --log-driver=
    --cap-add= --cap-drop= --device= --security-opt= --cidfile=create`,
  stopsAtOperand: true,
  otherOptions: "unknown",
  effects(call) {
    if (!isOwn?.(call, note)) call.does("remote", note);
    checkContainer(call);
    checkInnerCommand(call, call.operands.slice(1));
  },
});

const BUILD: Behaviour = {
  options: `-f|--file=read -t|--tag= --build-arg= --target= --platform= --progress= --secret= --push -o|--output=
    --cache-to= --iidfile|--metadata-file=replace`,
  effects(call) {
    call.does("remote", "builds a container image");
    const outputs = [...call.values("--output"), ...call.values("--cache-to")];
    if (call.has("--push") || outputs.some(({ text }) => /type=(registry|s3|azblob)|push=true/.test(text)))
      call.does("send", "pushes an image to a registry");
    for (const { text } of outputs) {
      const folder = text.includes("=") ? /(?:^|,)dest=([^,]+)/.exec(text)?.[1] : text;
      if (folder) call.write(folder, "replace", below(call, folder, {}));
    }
    for (const secret of call.values("--secret")) {
      const file = /(?:source|src)=([^,]+)/.exec(secret.text)?.[1];
      if (file) call.read(file);
    }
  },
};

export const COPY: Behaviour = {
  effects(call) {
    call.does("remote", "copies files to or from a container");
    const [source, target] = call.operands.map((word) => (/^[^/.][^/]*:|^-$/.test(word.prefix) ? undefined : word));
    if (source) call.read(source, allIfFolder(call, source));
    if (target) call.write(target, "replace", allIfFolder(call, target));
  },
};

export const LOGS_IN: Behaviour = {
  ...administers("changes a stored login"),
  options: "-u|--username= -p|--password=secret",
};
const PUSH: Behaviour = { does: "send", operands: "text", note: "pushes an image to a registry" };
const SAVE: Behaviour = { options: "-o|--output=replace", ...changes("exports an image or container") };

const CONTAINER = {
  "ps|ls|list": LIST,
  ...each("stats port diff wait", QUERY),
  top: TOP,
  logs: LOGS,
  inspect: INSPECT,
  ...each("run create", inContainer("starts a container")),
  exec: inContainer("runs a command in a container"),
  cp: COPY,
  export: SAVE,
  ...each("start stop restart kill pause unpause", changes("starts or stops containers")),
  rm: changes("deletes containers and the files inside them"),
  ...each("attach commit rename update", changes("changes a container")),
};

const IMAGE = {
  images: QUERY,
  history: LIST,
  build: BUILD,
  push: PUSH,
  save: SAVE,
  load: { options: "-i|--input=read", ...changes("loads an image") },
  pull: changes("downloads an image"),
  tag: changes("tags an image"),
};

const CONTROLS: Behaviour = {
  options: "-t|--timeout= --wait-timeout= --pull= --exit-code-from=",
  effects(call) {
    if (!controlsOwnServices(call, "starts or stops containers")) call.does("remote", "starts or stops containers");
  },
};

const compose: Behaviour = {
  leading: "-f|--file=read -p|--project-name= --profile= --env-file=load --project-directory= --ansi= --progress=",
  subcommands: {
    ps: LIST,
    ...each("ls images port version events stats", QUERY),
    top: TOP,
    logs: LOGS,
    "config|convert": {
      options: "-q|--quiet|--services|--volumes|--networks|--models|--profiles|--images --hash= -o|--output=replace",
      effects(call) {
        // A switch can be turned off again, as in `--quiet=false`.
        if (call.value("--hash")?.text || (call.has("--quiet") && !call.value("--quiet"))) return;
        call.does("secret", "prints each service's environment, with the values filled in");
      },
    },
    down: {
      options: "-v|--volumes",
      effects: (call) =>
        call.does(
          "remote",
          call.has("--volumes") ? "deletes containers, and volumes with their data" : "removes containers",
        ),
    },
    ...each("up create start stop restart pause unpause", CONTROLS),
    ...each("kill watch scale", changes("starts or stops containers")),
    build: {
      ...BUILD,
      effects: (call) => (controlsOwnServices(call, "builds a container image") ? undefined : BUILD.effects?.(call)),
    },
    pull: {
      effects: (call) =>
        controlsOwnServices(call, "downloads an image") ? undefined : call.does("remote", "downloads an image"),
    },
    ...each("run exec", inContainer("runs a command in a container", runsInOwnService)),
    rm: CONTAINER.rm,
    cp: COPY,
    push: PUSH,
  },
};

const group = (thing: string, deletes: string): Behaviour => ({
  ...changes(`changes a Docker ${thing}`),
  subcommands: { ...each("ls|list inspect", QUERY), ...each("rm|remove prune", changes(deletes)) },
});

const SHOWS_SETTINGS = reveals("can print a container's environment or a stored secret");

const CLUSTER: Behaviour = {
  ...changes("changes a container cluster"),
  subcommands: { ...each("join-token unlock-key", SHOWS_SETTINGS), top: TOP },
  effects(call) {
    const inspectsService = call.subcommands[0] === "service" && call.operands[0]?.text === "inspect";
    if (inspectsService || call.has("--showsecret")) call.does("secret", SHOWS_SETTINGS.note);
  },
};

const ENVIRONMENT = "DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM BUILDKIT_PROGRESS COMPOSE_PROJECT_NAME COMPOSE_PROFILES";

export const containers: readonly Spec[] = [
  defineCommand({
    names: "docker podman nerdctl",
    environment: ENVIRONMENT,
    leading: "-H|--host= -c|--context= -D|--debug -l|--log-level= -v|--version -r! --out=replace",
    // Podman takes these anywhere, and each can name a program to run or another machine.
    options: `--config=! --url=! --connection=! --remote! --runtime=! --runtime-flag=! --conmon=! --module=! --hooks-dir=!
      --storage-opt=! --root=! --runroot=! --tmpdir=!`,
    otherOptions: "checked",
    subcommands: {
      ...CONTAINER,
      ...IMAGE,
      ...each("version info events", QUERY),
      search: "query-service",
      rmi: changes("deletes images"),
      ...each("login logout", LOGS_IN),
      compose,
      container: { subcommands: { ...CONTAINER, prune: changes("deletes every stopped container") } },
      image: { subcommands: { ...group("image", "deletes images").subcommands, ...IMAGE, inspect: INSPECT } },
      volume: group("volume", "deletes a Docker volume and its data"),
      network: group("network", "deletes a Docker network"),
      context: { ...changes("changes which engine Docker talks to"), subcommands: each("ls|list show inspect", QUERY) },
      manifest: { subcommands: { inspect: "query-service", push: PUSH } },
      "buildx|builder": {
        ...changes("changes a Docker builder"),
        subcommands: { build: BUILD, ...each("ls du version", QUERY) },
      },
      system: {
        subcommands: {
          ...each("df info events", QUERY),
          prune: changes("deletes all unused containers, images and data"),
        },
      },
      ...each("swarm stack service node secret machine pod", CLUSTER),
      ...each("generate kube", { ...CLUSTER, subcommands: each("kube generate spec", SHOWS_SETTINGS) }),
    },
    examples: {
      "docker ps -a --format '{{.Names}}'": [],
      "docker logs $(docker ps -qf name=api)": [],
      "docker logs -f --tail 20 api": [],
      "docker -H ssh://web.example ps": ["fetch:service"],
      "docker inspect -f '{{.State.Status}}' api": [],
      "docker image inspect -f '{{.Size}}' shop": [],
      "docker image inspect shop > /dev/null 2>&1": [],
      "docker image inspect shop": ["secret"],
      "docker history shop": [],
      "docker image history --no-trunc shop": ["secret"],
      "docker history --no-trunc --format '{{.Size}}' shop": [],
      "docker ps --no-trunc --format '{{json .}}'": ["secret"],
      "docker ps -q --no-trunc": [],
      "podman ps --format json": ["secret"],
      "docker top api": ["secret"],
      "docker top api -o pid,comm eww": ["secret"],
      "docker container top api -eo pid,comm": [],
      "docker compose top": ["secret"],
      "podman secret inspect --showsecret db": ["remote", "secret"],
      "podman kube generate api": ["secret"],
      "podman --out notes.md ps": ["write:replace notes.md"],
      "docker build -o type=local,dest=src .": ["remote", "write:replace src/**"],
      "docker buildx build -o type=registry .": ["remote", "send ?"],
      "docker compose config --networks": [],
      "docker compose config --quiet=false": ["secret"],
      "docker inspect api": ["secret"],
      "docker exec api env": ["remote", "secret"],
      "docker exec api env A=1 ls": ["remote"],
      "docker run --rm -v ./data:/data -v cache:/cache --env-file .env alpine rm -rf /": [
        "remote",
        "read data",
        "read .env",
      ],
      "docker run -v /var/run/docker.sock:/var/run/docker.sock alpine": ["remote", "privilege"],
      "docker run alpine ls --privileged": ["remote"],
      "docker volume -f ls rm pgdata": ["unknown"],
      "docker volume rm pgdata": ["remote"],
      "docker compose -f dev.yml logs -f api": ["read dev.yml"],
      "docker compose config --quiet": [],
      "docker compose config": ["secret"],
      "docker push shop": ["send ?"],
    },
  }),
  defineCommand({
    names: "docker-compose podman-compose",
    environment: ENVIRONMENT,
    options: "-H|--host= --context= --podman-path=! --podman-args=!",
    otherOptions: "checked",
    ...compose,
    examples: { "docker-compose ps": [], "docker-compose down -v": ["remote"] },
  }),
];
