import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { writeTree } from "@piexis/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { findWorkspace, localFiles } from "../src/index.ts";
import { bare, judge, PRIVATE_KEY, settle, shop } from "./setup.ts";

describe("places", () => {
  test.for([
    ["src/new/deep/file.ts", "workspace"],
    ["../project-two/file", "outside"],
    ["~/Documents/thesis.md", "outside"],
    ["/etc/fstab", "outside"],
    ["/tmp/piexis-missing/out.log", "scratch"],
    ["/tmpfoo", "outside"],
    ["~/.cargo/registry/src/serde/lib.rs", "reference"],
    ["~/go/pkg/mod/x/y.go", "reference"],
    ["~/.pi/agent/skills/a/SKILL.md", "reference"],
    ["/usr/include/stdio.h", "reference"],
  ] as const)("%s is %s", ([path, place]) => {
    expect(judge(bare()).locate(path).place).toBe(place);
  });

  test("the stricter of the written and the resolved path wins", () => {
    const machine = shop();
    symlinkSync(`${machine.project}/src`, `${machine.home}/shortcut`);
    symlinkSync(`${machine.home}/not-yet`, `${machine.project}/dangling`);
    symlinkSync(".env", `${machine.project}/innocent.txt`);
    symlinkSync(".env", `${machine.project}/.env.sample`);
    const { locate } = judge(machine);
    expect(locate("link-out/new/file")).toMatchObject({ place: "outside", kind: "missing" });
    expect(locate("link-out/../other-project").resolved).toBe(`${machine.home}/other-project`);
    expect(locate("~/shortcut/index.ts").place).toBe("outside");
    expect(locate("dangling")).toMatchObject({ place: "outside", resolved: `${machine.home}/not-yet` });
    expect(locate("innocent.txt").credential).toBe("an environment file");
    expect(locate(".env.sample")).not.toHaveProperty("template");
  });

  test("keepLink stops at the link, unless the path ends in a slash", () => {
    const { locate } = judge(shop());
    expect(locate("link-out", true)).toMatchObject({ kind: "link", place: "workspace" });
    expect(locate("link-out/", true)).toMatchObject({ kind: "directory", place: "outside" });
  });

  test("a symlinked spelling of the workspace or of scratch is that place", () => {
    const machine = shop();
    symlinkSync(machine.project, `${machine.home}/shop`);
    symlinkSync("/tmp", `${machine.home}/temp`);
    const { locate } = judge(machine);
    expect(locate("~/shop/src/index.ts").place).toBe("workspace");
    expect(locate("~/shop", true).place).toBe("outside");
    expect(locate("~/temp/piexis-missing").place).toBe("scratch");
    expect(locate("~/temp").scratchRoot).toBe(true);
  });

  test("workspace and home win over scratch", () => {
    const machine = bare();
    const { locate } = judge(machine, { env: { TMPDIR: "/var/tmp" } });
    expect(["x", "~/x", "/var/tmp/x"].map((path) => locate(path).place)).toEqual(["workspace", "outside", "scratch"]);
    const root = realpathSync(mkdtempSync("/tmp/piexis-test-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const inTemp = judge(machine, { home: `${root}/home`, workspace: `${root}/shop` });
    expect([`${root}/shop/x`, `${root}/home/x`, `${root}/x`].map((path) => inTemp.locate(path).place)).toEqual([
      "workspace",
      "outside",
      "scratch",
    ]);
  });

  test("a variable that names a broad folder opens nothing", () => {
    const machine = bare();
    const { locate } = judge(machine, { env: { TMPDIR: "/", JAVA_HOME: machine.home } });
    expect([locate("/etc/fstab").place, locate("~/Documents").place]).toEqual(["outside", "outside"]);
  });

  test("other worktrees are reference places from when they appear", () => {
    const machine = shop();
    const { locate } = judge(machine);
    expect(locate("../second/README.md").place).toBe("outside");
    machine.git("worktree", "add", "-q", "../second");
    expect(locate("../second/README.md").place).toBe("reference");
    expect(judge(machine, { workspace: `${machine.project}/../second` }).locate("../project/src").place).toBe(
      "reference",
    );
  });

  test("wiping these is catastrophic", () => {
    const { locate } = judge(bare());
    const paths = ["/", "/usr", "/etc/", "~", "~/..", "/dev/sda1", "/dev/nvme0n1", "/dev/rdisk2", "/dev/null", "~/x"];
    expect(paths.map((path) => locate(path).vital ?? "-").join(" ")).toBe(
      "root system system home home disk disk disk - -",
    );
  });

  test("what the disk cannot resolve is a problem", () => {
    const machine = bare();
    symlinkSync("loop", `${machine.project}/loop`);
    const { locate } = judge(machine);
    expect(locate("loop").problem).toMatch(/loop/);
    expect(locate("loop/file").problem).toMatch(/loop/);
    expect(locate("x".repeat(300)).problem).toMatch(/too long/);
    expect(locate("a\0b").problem).toMatch(/NUL/);
  });
});

describe("credentials", () => {
  test.for(
    `.env .ENV .env.local .env.production.local api/prod.env .dev.vars id_rsa certs/a.p12 config/master.key .netrc
     .envs/.production/.django
     infra/terraform.tfstate ~/.ssh ~/.ssh/work ~/.aws/credentials ~/.npmrc ~/.pi/agent/auth.json ~/.codex/auth.json
     ~/.claude/.credentials.json ~/.config/gh/hosts.yml ~/.kube/config ~/.docker/config.json ~/.zsh_history
     ~/Library/Keychains/login.keychain-db /proc/self/environ /proc/1/environ
     ~/Library/Preferences/pnpm/rc ~/Library/Preferences/helm/repositories.yaml ~/.config/helm/repositories.yaml
     ~/Library/Preferences/helm/registry/config.json`.split(/\s+/),
  )("%s is one", (path) => {
    expect(judge(bare()).locate(path).credential).toBeTypeOf("string");
  });

  test.for(
    `src/env.ts .env.d.ts vite.env.ts auth/credentials.go .envrc .environment ~/.ssh/id_ed25519.pub ~/.ssh/known_hosts
     .npmrc environ android/debug.keystore docs/.env.md ~/.docker/daemon.json`.split(/\s+/),
  )("%s is not", (path) => {
    expect(judge(bare()).locate(path)).not.toHaveProperty("credential");
  });

  test.for([".env.example", ".env.local.sample", "example.env", ".dev.vars.example"])("%s is a template", (path) => {
    const location = judge(bare()).locate(path);
    expect([location.template, location.credential]).toEqual([true, undefined]);
  });

  test.for([
    ["tls.pem", PRIVATE_KEY, "-----BEGIN CERTIFICATE-----\n"],
    ["tls.key", `${"0123456789abcdef".repeat(2)}\n`, "slides\n"],
    [".npmrc", "\uFEFF//example.com/:_authToken=abc\r\n", "//example.com/:_authToken=${TOKEN}\n# _authToken=abc\n"],
    [".yarnrc.yml", 'npmAuthToken: "abc"\n', 'npmAuthToken: "${TOKEN}"\nnpmAlwaysAuth: true\n'],
    [".pypirc", "[pypi]\npassword = abc\n", "[pypi]\nusername = __token__\npassword =\n"],
    [".git/config", "url = https://me:abc@example.com/a\n", "url = ssh://git@example.com:22/a\n"],
    [".git/config", "extraheader = AUTHORIZATION: basic abc\n", 'helper = "!f() { echo password=$PASS; }; f"\n'],
    ["credentials.json", JSON.stringify({ private_key: PRIVATE_KEY }), '{"title":"Your credentials"}'],
    [".envrc", "export API_TOKEN=abc\n", "use flake\nexport API_TOKEN=$(pass api)\n"],
  ] as const)("%s is one only by what it holds", ([path, secret, plain]) => {
    const machine = bare();
    const { locate } = judge(machine);
    machine.write({ [path]: plain });
    expect(locate(path).credential).toBeUndefined();
    machine.write({ [path]: secret });
    expect(locate(path).credential).toBeTypeOf("string");
  });

  test("a virtualenv named .env is not one", () => {
    const machine = bare();
    machine.write({ ".env/pyvenv.cfg": "", ".env/bin/activate": "" });
    const { locate } = judge(machine);
    expect([locate(".env").credential, locate(".env/bin/activate").credential]).toEqual([undefined, undefined]);
  });

  test("a tool's folder is known where a variable or a symlink moved it", () => {
    const machine = bare();
    mkdirSync(`${machine.project}/gpg`);
    symlinkSync(`${machine.project}/gpg`, `${machine.home}/.gnupg`);
    const { locate } = judge(machine, { env: { PI_CODING_AGENT_DIR: `${machine.project}/agent` } });
    expect(locate("agent/auth.json")).toMatchObject({ credential: "an agent's login", protected: "Pi's own folder" });
    expect(locate("gpg/secring").credential).toBe("a private key");
  });
});

describe("a place that is a link", () => {
  const link = (from: string, to: string) => {
    mkdirSync(dirname(from), { recursive: true });
    symlinkSync(to, from);
  };

  test.for([
    [".aws", "kept", "kept/config", "credential"],
    [".aws/credentials", "kept/login", "kept/login", "credential"],
    [".config", "kept", "kept/gh/hosts.yml", "credential"],
    [".config/gh", "kept", "kept/hosts.yml", "credential"],
    [".config/sops/age/keys.txt", "kept/age", "kept/age", "credential"],
    ["Library/Application Support/sops", "kept", "kept/age/keys.txt", "credential"],
    [".config/fish/conf.d/a.fish", "kept/a.fish", "kept/a.fish", "protected"],
    [".piexis/rules.jsonl", "kept/rules", "kept/rules", "protected"],
  ] as const)("~/%s counts from when it is made until it goes", async ([from, to, file, kind]) => {
    const machine = bare();
    machine.write({ [file]: "", "other.txt": "" });
    mkdirSync(dirname(`${machine.home}/${from}`), { recursive: true });
    rmSync(`${machine.home}/${from}`, { recursive: true, force: true });
    const { locate, search } = judge(machine);
    await settle();
    expect(locate(file)[kind]).toBeUndefined();
    link(`${machine.home}/${from}`, `${machine.project}/${to}`);
    await settle();
    expect([locate(file)[kind], locate("other.txt")[kind]]).toEqual([expect.any(String), undefined]);
    expect((await search({})).credentials).toEqual(kind === "credential" ? [file] : []);
    rmSync(`${machine.home}/${from}`);
    expect(locate(file)[kind]).toBeUndefined();
  });

  test.for([
    [".ssh/config", "ssh.conf", "credential"],
    [".codex/AGENTS.md", "AGENTS.md", "protected"],
    [".pi/agent/extensions/mine", "", "protected"],
  ] as const)("~/%s claims nothing that is ordinary", ([from, to, kind]) => {
    const machine = bare();
    link(`${machine.home}/${from}`, `${machine.project}/${to}`);
    expect(judge(machine).locate(to || "src/a.ts")[kind]).toBeUndefined();
  });

  test("a reference place opens what it leads to, but never the home folder", () => {
    const machine = bare();
    const { locate } = judge(machine);
    link(`${machine.home}/.cache/pip`, machine.home);
    link(`${machine.home}/.cargo`, `${machine.root}/disk`);
    expect([locate("~/Documents").place, locate(`${machine.root}/disk/registry/a`).place]).toEqual([
      "outside",
      "reference",
    ]);
    rmSync(`${machine.home}/.cargo`);
    expect(locate(`${machine.root}/disk/registry/a`).place).toBe("outside");
  });
});

describe("protected places", () => {
  test.for(
    `.git .GIT/config lib/.git/hooks/x .pi/settings.json web/.pi/extensions/a.ts .claude/settings.local.json
     .claude/hooks/a.sh .codex/config.toml .gemini/settings.json .mcp.json .husky/pre-commit api/.envrc lefthook.yml
     .vscode/tasks.json .claude/worktrees/a/.git ~/.zshrc ~/.gitconfig ~/.piexis/rules.jsonl ~/.pi/agent/settings.json
     ~/.ssh/authorized_keys /tmp/jiti/a.mjs`.split(/\s+/),
  )("%s is one", (path) => {
    expect(judge(bare()).locate(path).protected).toBeTypeOf("string");
  });

  test.for(
    `.gitignore .github/workflows/ci.yml AGENTS.md .vscode/launch.json .claude/commands/a.md .pi/themes/a.json
     ~/.pi/agent/themes/a.json .claude/worktrees/a/src/a.ts dotfiles/.zshrc src/hooks/use-a.ts api.git.ts`.split(/\s+/),
  )("%s is not", (path) => {
    expect(judge(bare()).locate(path)).not.toHaveProperty("protected");
  });

  test.for([".claude/worktrees/a", ".codex/worktrees/1/a", ".piexis/tasks/a"])(
    "a project in ~/%s is ordinary",
    (path) => {
      const machine = bare();
      const { locate } = judge(machine, { workspace: `${machine.home}/${path}` });
      expect(locate("src/a.ts")).not.toHaveProperty("protected");
      expect(locate(".pi/settings.json").protected).toBeTypeOf("string");
      expect(locate("~/.piexis/tasks/b/a.ts").protected).toBeTypeOf("string");
    },
  );

  test("a start-up file is one under the name that it is linked to", () => {
    const machine = bare();
    symlinkSync(`${machine.project}/zshrc`, `${machine.home}/.zshrc`);
    expect(judge(machine).locate("zshrc").protected).toBe("a shell start-up file");
  });

  test("a read is told all else", () => {
    const machine = shop();
    const { locate, snapshot } = judge(machine);
    const { protected: label, ...rest } = locate("~/.ssh/id_ed25519");
    expect(label).toBe("SSH's settings");
    expect(snapshot().locate(rest.written, { forRead: true })).toEqual(rest);
  });

  test("the hooks folder is one from when it is configured", async () => {
    const machine = shop();
    const { locate } = judge(machine);
    await settle();
    for (let warm = 0; warm < 3; warm++) expect(locate("ci/hooks/pre-push").protected).toBeUndefined();
    machine.git("config", "core.hooksPath", "ci/hooks");
    expect(locate("ci/hooks/pre-push").protected).toBe("a Git hook");
  });

  test("the host's own places are taken from the options", () => {
    const machine = bare();
    const [install, extra] = [`${machine.root}/install`, `${machine.root}/extra`];
    const options = { protectedPaths: [install], referencePaths: [`${install}/docs`], roots: [extra] };
    const { locate } = judge(machine, { ...options, configDirName: ".tau" });
    expect(locate(`${install}/docs/a.md`)).toMatchObject({ place: "reference", protected: expect.any(String) });
    expect(locate(`${extra}/.tau/a`)).toMatchObject({ place: "workspace", protected: "Pi's own folder" });
  });

  test("a workspace that is the home folder keeps them, and its credentials", () => {
    const machine = bare();
    const { locate } = judge(machine, { workspace: machine.home });
    expect(locate(".bashrc")).toMatchObject({ place: "workspace", protected: "a shell start-up file" });
    expect(locate(".aws/credentials").credential).toBe("a cloud login");
    expect(locate(".").vital).toBe("home");
  });
});

test("the workspace is the Git top level, unless that is the home folder", () => {
  const { project, home, git } = shop();
  expect(findWorkspace(`${project}/src`, home)).toBe(project);
  git("init", "-q", home);
  expect(findWorkspace(`${home}/other-project`, home)).toBe(`${home}/other-project`);
});

test("localFiles reads only regular text files, and never blocks", () => {
  const { project, write } = bare();
  write({ text: "\uFEFFabc", binary: "a\0b" });
  execFileSync("mkfifo", [`${project}/pipe`]);
  const read = (name: string, limit = 6) => localFiles.readText(`${project}/${name}`, limit);
  expect(read("text")).toBe("abc");
  expect([read("text", 5), read("binary"), read("pipe"), read("."), read("none")].filter(Boolean)).toEqual([]);
  expect([localFiles.kind(`${project}/pipe`), localFiles.list(`${project}/pipe`)]).toEqual(["other", undefined]);
  writeTree(project, { "folder/a": "" });
  expect(localFiles.list(`${project}/folder`)).toEqual(["a"]);
});
