import { administers, changes, each } from "../shared.ts";
import { type Behaviour, type Call, defineCommand, type Spec, type Word } from "../../specs/spec.ts";

/** Asks the engine something. One on another machine is a service. */
function query(call: Call): void {
  if (call.has("--host", "--context")) call.does("query-service");
}

const QUERY: Behaviour = { effects: query };
const LIST: Behaviour = {
  options: "-q|--quiet -f|--filter= --format=",
  effects(call) {
    query(call);
    if (call.has("--quiet") && !call.has("--format")) call.prints({ kind: "token" });
  },
};
const LOGS: Behaviour = { options: "-f|--follow -t|--timestamps -n|--tail= --since= --until=", effects: query };

const PLAIN_FIELD =
  /\{\{ ?(json )?\.(State|Name|Id|ID|Image|Created|RestartCount|NetworkSettings|Mounts|Config\.(Image|Labels|ExposedPorts))(\.\w+)* ?\}\}/g;

const INSPECT: Behaviour = {
  options: "-f|--format=",
  effects(call) {
    query(call);
    const format = call.value("--format");
    const plain = format?.literal && format.text.includes("{{") && !format.text.replace(PLAIN_FIELD, "").includes("{{");
    if (!plain) call.does("secret", "can print a container's environment");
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

/** Whether a command that runs in a container or pod prints its environment. */
export function checkInnerCommand(call: Call, words: readonly Word[]): void {
  call.elsewhere(words);
  const line = words.map((word) => word.text).join(" ");
  if (/(^|[;&|] *|-\w*c )([\w/]{0,64}\/)?(printenv\b|env *($|[;&|]))|\/proc\/\S{1,32}\/environ/.test(line)) {
    call.does("secret", "prints a container's environment");
  }
}

const inContainer = (note: string): Behaviour => ({
  traits: ["wrapper"],
  options: `-d|--detach -i|--interactive -t|--tty -T --rm --init --read-only --privileged -P --no-deps -e|--env= --name=
    --env-file=read -v|--volume= --mount= -p|--publish= -w|--workdir= -u|--user= --entrypoint= --network|--net= --pid=
    --platform= --restart= --pull= -l|--label= -m|--memory= --cpus= --gpus= --add-host= -h|--hostname= --shm-size=
    --tmpfs= --ulimit= --ipc= --dns= --expose= --link= --volumes-from= --health-cmd= --health-interval= --log-driver=
    --cap-add= --cap-drop= --device= --security-opt= --cidfile=create`,
  stopsAtOperand: true,
  otherOptions: "unknown",
  effects(call) {
    call.does("remote", note);
    checkContainer(call);
    checkInnerCommand(call, call.operands.slice(1));
  },
});

const BUILD: Behaviour = {
  options: "-f|--file=read -t|--tag= --build-arg= --target= --platform= --progress= --secret= --push --iidfile=replace",
  effects(call) {
    call.does("remote", "builds a container image");
    if (call.has("--push")) call.does("send", "pushes an image to a registry");
    for (const secret of call.values("--secret")) {
      const file = /(?:source|src)=([^,]+)/.exec(secret.text)?.[1];
      if (file) call.read(file);
    }
  },
};

const COPY: Behaviour = {
  effects(call) {
    call.does("remote", "copies files to or from a container");
    const [source, target] = call.operands.map((word) => (/^[^/.][^/]*:|^-$/.test(word.prefix) ? undefined : word));
    const folder = (word: Word) => (call.disk.kind(call.resolve(word) ?? "") === "directory" ? {} : undefined);
    if (source) call.read(source, folder(source));
    if (target) call.write(target, "replace", folder(target));
  },
};

const PUSH: Behaviour = { does: "send", operands: "text", note: "pushes an image to a registry" };
const SAVE: Behaviour = { options: "-o|--output=replace", ...changes("exports an image or container") };

const CONTAINER = {
  "ps|ls|list": LIST,
  ...each("top stats port diff wait", QUERY),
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
  ...each("images history", QUERY),
  build: BUILD,
  push: PUSH,
  save: SAVE,
  load: { options: "-i|--input=read", ...changes("loads an image") },
  pull: changes("downloads an image"),
  tag: changes("tags an image"),
};

const compose: Behaviour = {
  leading: "-f|--file=read -p|--project-name= --profile= --env-file=read --project-directory= --ansi= --progress=",
  subcommands: {
    ps: LIST,
    ...each("ls top images port version events stats", QUERY),
    logs: LOGS,
    "config|convert": {
      options: "-q|--quiet --services --volumes --profiles --images -o|--output=replace",
      effects(call) {
        if (call.has("--quiet", "--services", "--volumes", "--profiles", "--images")) return;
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
    ...each("up create start stop restart kill pause unpause watch scale", changes("starts or stops containers")),
    build: BUILD,
    pull: IMAGE.pull,
    ...each("run exec", inContainer("runs a command in a container")),
    rm: CONTAINER.rm,
    cp: COPY,
    push: PUSH,
  },
};

const group = (thing: string, deletes: string): Behaviour => ({
  ...changes(`changes a Docker ${thing}`),
  subcommands: { ...each("ls|list inspect", QUERY), ...each("rm|remove prune", changes(deletes)) },
});

const ENVIRONMENT = "DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM BUILDKIT_PROGRESS COMPOSE_PROJECT_NAME COMPOSE_PROFILES";

export const containers: readonly Spec[] = [
  defineCommand({
    names: "docker podman nerdctl",
    environment: ENVIRONMENT,
    leading: "-H|--host= -c|--context= -D|--debug -l|--log-level= -v|--version",
    // Podman takes these anywhere, and each can name a program to run or another machine.
    options:
      "--config=! --url=! --connection=! --remote! --runtime=! --conmon=! --module=! --hooks-dir=! --storage-opt=!",
    otherOptions: "checked",
    subcommands: {
      ...CONTAINER,
      ...IMAGE,
      ...each("version info events", QUERY),
      search: "query-service",
      rmi: changes("deletes images"),
      ...each("login logout", administers("changes the stored registry logins")),
      compose,
      container: { subcommands: { ...CONTAINER, prune: changes("deletes every stopped container") } },
      image: { subcommands: { ...group("image", "deletes images").subcommands, ...IMAGE } },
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
      ...each("swarm stack service node secret machine pod", changes("changes a container cluster")),
    },
    examples: {
      "docker ps -a --format '{{.Names}}'": [],
      "docker logs $(docker ps -qf name=api)": [],
      "docker logs -f --tail 20 api": [],
      "docker -H ssh://web.example ps": ["fetch:service"],
      "docker inspect -f '{{.State.Status}}' api": [],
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
