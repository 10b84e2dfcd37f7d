import { execFileSync } from "node:child_process";
import { generateKeyPairSync, createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createFixture } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { bash, openGate, read, scriptedUser, write } from "./harness.ts";

const random = (seed, length = 32) => createHash("sha512").update(seed).digest("hex").slice(0, length);
const KEY = random("key");
const GITHUB = `ghp_${random("github", 36)}`;
const PEM = String(generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }));
const ENV = [
  "PORT=3000",
  "DB_HOST=db.internal.example.com",
  "NODE_ENV=development",
  "DB_PASSWORD=postgres",
  "EMPTY=",
  `SHOP_API_KEY="${KEY}" # the live one`,
  "export ADMIN_PASSWORD='Tr0ub4dor&3 \"x\"'",
  "DATABASE_URL=postgres://app:n0t-s0-Gu3ssable@db.internal.example.com:5432/shop",
].join("\n");

const TESTS = bash("npm test");
const masked = async (gate, text, call = TESTS) => gate.maskResult(call, text);

describe("a result", () => {
  test.for([
    [`key=${KEY};`, "key=[piexis-masked SHOP_API_KEY];"],
    [`x${KEY}${KEY}`, "x[piexis-masked SHOP_API_KEY][piexis-masked SHOP_API_KEY]"],
    ['login Tr0ub4dor&3 "x" failed', "login [piexis-masked ADMIN_PASSWORD] failed"],
    [JSON.stringify({ a: 'Tr0ub4dor&3 "x"' }), '{"a":"[piexis-masked ADMIN_PASSWORD]"}'],
    ["postgres://app:n0t-s0-Gu3ssable@db:5432/shop", "postgres://app:[piexis-masked DATABASE_URL]@db:5432/shop"],
    [`Authorization: token ${GITHUB}.`, "Authorization: token [piexis-masked GitHub token]."],
    [PEM, "-----BEGIN PRIVATE KEY-----\n[piexis-masked private key]\n-----END PRIVATE KEY-----\n"],
  ])("loses its secret: %#", async ([text, expected]) => {
    const { gate } = await openGate({ files: { ".env": ENV } });
    expect(await masked(gate, text)).toBe(expected);
  });

  test("keeps ports, hosts, short words, digests and stand-ins", async () => {
    const { gate } = await openGate({ files: { ".env": ENV } });
    const text = `postgres at db.internal.example.com:3000 in development, ${random("commit", 40)}, ghp_${"x".repeat(36)}`;
    expect(await masked(gate, text)).toBe(text);
  });

  test.for([
    ["a byte-order mark", `\uFEFFSHOP_API_KEY=${KEY}\n`],
    ["CRLF", `A=1\r\nSHOP_API_KEY=${KEY}\r\nB=2\r\n`],
    ["blanks", `  SHOP_API_KEY = ${KEY}  `],
    ["a stray line", `A="open\nnot a setting\nSHOP_API_KEY=${KEY}\n`],
    ["a later value", `SHOP_API_KEY=${KEY}\nSHOP_API_KEY=\n`],
    ["a comment", `# SHOP_API_KEY=${KEY}\n`],
  ])("loses the value of a file with %s", async ([, text]) => {
    const { gate } = await openGate({ files: { ".env": text } });
    expect(await masked(gate, `<${KEY}>`)).toBe("<[piexis-masked SHOP_API_KEY]>");
  });

  test("loses the values of the environment, of deeper files, and of a file that has since changed", async () => {
    const machine = createFixture();
    const env = { ...machine.env, DEPLOY_TOKEN: random("deploy"), GIT_COMMIT: random("commit", 40) };
    const files = { ".env": ENV, "services/api/.npmrc": `//npm.example.com/:_authToken=${random("npm")}\n` };
    const { gate, write: save } = await openGate({ machine, env, files });
    expect(await masked(gate, [env.DEPLOY_TOKEN, env.GIT_COMMIT, random("npm")])).toEqual([
      "[piexis-masked DEPLOY_TOKEN]",
      env.GIT_COMMIT,
      "[piexis-masked _authToken]",
    ]);
    save({ ".env": `SHOP_API_KEY=${random("new")}\n` });
    expect(await masked(gate, `${KEY} ${random("new")}`)).toBe(
      "[piexis-masked SHOP_API_KEY] [piexis-masked SHOP_API_KEY]",
    );
  });

  test("loses the values of a deeper file that came since the last search, if it edits that or a request began", async () => {
    const { gate, write: save } = await openGate({ mode: "bypassPermissions" });
    await masked(gate, "ok");
    save({ "apps/api/.env": `API_TOKEN=${KEY}\n`, "apps/web/.env": `WEB_TOKEN=${random("web")}\n` });
    const edit = { tool: "edit", input: { path: "apps/api/.env", edits: [{ oldText: "A", newText: "B" }] } };
    expect(await masked(gate, KEY, edit)).toBe("[piexis-masked API_TOKEN]");
    gate.observe({ type: "user-message", text: "I have added the keys" });
    expect(await masked(gate, random("web"), read("README.md"))).toBe("[piexis-masked WEB_TOKEN]");
  });

  test("loses the values of every service in a large repository", async () => {
    const keys = Array.from({ length: 40 }, (_, at) => random(`service ${at}`));
    const files = Object.fromEntries(keys.map((key, at) => [`services/${at}/.env`, `TOKEN=${key}\n`]));
    const { gate } = await openGate({ files });
    expect(await masked(gate, keys)).toEqual(keys.map(() => "[piexis-masked TOKEN]"));
  });

  const PASSWORD = "Xk29fj!sl2";
  test.for([
    ...["DB_PW", "DB_PWD", "DBPASS", "HASH_SALT", "DB_PASSWORD_PROD"].map((name) => [".env", `${name}=%`, PASSWORD]),
    [".env", "AWS_SECRET_ACCESS_KEY=%", `/Ja/${random("aws", 36)}`],
    [".env", "DB_PASSWORD='%'", "$Ecret9word!"],
    [".env", "MNEMONIC='%'", "abandon zoo river table chair apple"],
    [".env", "CHAT_WEBHOOK_URL=https://chat.example.com/hooks/12/%", KEY],
    [".env", "API_URL=https://example.com/v1?api_key=%&a=1", KEY],
    [".env", "REMOTE=https://%@example.com/a.git", KEY],
    [".env", "HEADER='Bearer %'", KEY],
    [".env", "DB=postgres://app:%@db/shop", "Xy7/ab@cd99"],
    [".env", "DB=postgres://app:p%40ssW0rd77@db/shop", "p@ssW0rd77"],
    [".env", String.raw`A_PASSWORD="a\"b9Xk29fj"`, 'a"b9Xk29fj'],
    [".env", "CACHES=redis://:%@one,redis://:other@two", PASSWORD],
    [".env", "MAPS_KEY=%", "qZrTkLmWpXvBnHs"],
    [".netrc", "machine example.com login me password %\n", PASSWORD],
    [".pgpass", "db:5432:*:me:%\n", PASSWORD],
    [".git-credentials", "https://me:%@example.com\n", PASSWORD],
    [".vault_pass", "%\n", PASSWORD],
    ["kubeconfig", "users:\n- user:\n    client-key-data: %\n", KEY],
  ])("loses the secret of %s with %j", async ([file, form, secret]) => {
    const { gate } = await openGate({ files: { [file]: form.replace(/%(?!40)/, () => secret) } });
    expect(await masked(gate, `<${secret}>`)).toMatch(/^<\[piexis-masked [\w.-]+\]>$/);
  });

  test("keeps the settings that only have a secret's name", async () => {
    const settings = {
      SORT_KEY: "created_at",
      CACHE_KEY: "user-profile-v2",
      AUTH: "disabled",
      PROXY_BYPASS: "localhost,127.0.0.1",
      API_TOKEN: "x".repeat(32),
      API_KEY: "your-api-key-here",
      OTHER_API_KEY: "<paste it here>",
      DB_PASSWORD: "wordpress",
      TLS_KEY: "certs/server.key",
      GOOGLE_APPLICATION_CREDENTIALS: "./service-account.json",
      IMAGE_TAG: random("image", 40),
      REDIS_URL: "redis://:${REDIS_PASSWORD}@redis:6379",
      REGISTRY: "http://localhost:4873/packages/@shop/cart",
    };
    const text = Object.entries(settings)
      .map((setting) => setting.join("="))
      .join("\n");
    const { gate } = await openGate({ files: { ".env": text } });
    expect(await masked(gate, text)).toBe(text);
  });

  test("loses a token after a colour or an escape, and a key whose lines are prefixed", async () => {
    const { gate } = await openGate();
    for (const before of ["\u001B[1;32m", String.raw`a\n`, "token%3D"])
      expect(await masked(gate, before + GITHUB)).toBe(`${before}[piexis-masked GitHub token]`);
    expect(await masked(gate, `hi${GITHUB}`)).toBe(`hi${GITHUB}`);
    expect(await masked(gate, PEM.replace(/^(?=.)/gm, "web | "))).toContain("\nweb | [piexis-masked private key]\n");
  });

  test("loses a secret of any length", async () => {
    const { gate } = await openGate();
    expect(await masked(gate, "xoxb-".repeat(200_000))).toBe("[piexis-masked Slack token]");
    expect(await masked(gate, `PRIVATE KEY-----\n${"A".repeat(1e6)}`)).toBe(
      "PRIVATE KEY-----\n[piexis-masked private key]",
    );
  });

  test("keeps its shape, and is the very same value if it holds no secret", async () => {
    const { gate } = await openGate({ files: { ".env": ENV } });
    const picture = { type: "image", data: KEY };
    const result = { content: [{ type: "text", text: KEY }, picture], details: { code: 1, raw: Buffer.from(KEY) } };
    const marker = "[piexis-masked SHOP_API_KEY]";
    expect(await masked(gate, result)).toEqual({
      content: [{ type: "text", text: marker }, picture],
      details: { code: 1, raw: Buffer.from(marker) },
    });
    expect(result.content[0].text).toBe(KEY);
    const plain = { text: "ok" };
    expect(await masked(gate, plain)).toBe(plain);
  });

  test("keeps committed text", async () => {
    const { gate, project, env } = await openGate({ files: { ".env": ENV, "fixture.txt": `${GITHUB} ${KEY}\n` } });
    execFileSync("sh", ["-c", "git add fixture.txt && git commit -qm fixture"], { cwd: project, env });
    expect(await masked(gate, `${GITHUB} ${KEY} n0t-s0-Gu3ssable`)).toBe(
      `${GITHUB} ${KEY} [piexis-masked DATABASE_URL]`,
    );
  });

  test("of a file tool keeps the file's own tokens, but not a credential's value", async () => {
    const { gate } = await openGate({ files: { ".env": ENV, "notes.md": `${GITHUB} ${KEY}` } });
    expect(await masked(gate, `${GITHUB} ${KEY}`, read("notes.md"))).toBe(`${GITHUB} [piexis-masked SHOP_API_KEY]`);
  });

  test("of a read that the user approved is left alone, and no other secret with it", async () => {
    const files = { ".env": ENV, ".env.production": `LIVE_KEY=${random("live")}` };
    const { gate } = await openGate({ files, ask: scriptedUser("Allow once", "Allow once").ask });
    expect((await gate.run(read(".env"), () => ENV)).result).toBe(ENV);
    const { result } = await gate.run(bash("cat .env; npm test"), () => `${KEY} ${random("live")}`);
    expect(result).toBe(`${KEY} [piexis-masked LIVE_KEY]`);
    expect(await masked(gate, KEY)).toBe("[piexis-masked SHOP_API_KEY]");
  });
});

describe("a credential's read", () => {
  test("is masked in Bypass, unless a rule allows it", async () => {
    const options = { mode: "bypassPermissions", files: { ".env": ENV } };
    const { gate } = await openGate(options);
    for (const call of [read(".env"), bash("env")]) expect(await masked(gate, KEY, call)).not.toBe(KEY);
    const ruled = await openGate({ ...options, rules: [{ action: "allow", effect: "read", path: ".env" }] });
    expect(await masked(ruled.gate, KEY, read(".env"))).toBe(KEY);
  });

  test("is masked if the call itself made the link", async () => {
    const { gate, project } = await openGate({ mode: "auto", files: { ".env": `SHOP_API_KEY=${KEY}` } });
    const { result } = await gate.run(bash("npm test; cat out"), () =>
      execFileSync("sh", ["-c", "ln -s .env out; cat out"], { cwd: project, encoding: "utf8" }),
    );
    expect(result).toBe("SHOP_API_KEY=[piexis-masked SHOP_API_KEY]");
  });
});

describe("a marker", () => {
  const marker = "[piexis-masked SHOP_API_KEY]";
  const edit = (path) => ({ tool: "edit", input: { path, edits: [{ oldText: "a", newText: marker }] } });

  test.for(["auto", "bypassPermissions"])("cannot be put into a file in %s", async (mode) => {
    const { gate } = await openGate({ mode, files: { "a.txt": "a" } });
    const commands = [
      `echo '${marker}' > b.txt`,
      `sed -i 's/a/${marker}/' a.txt`,
      `cat > b <<E\n${marker}\nE`,
      `frob '${marker}'`,
      String.raw`sed -i 's/a/\[piexis-masked SHOP_API_KEY\]/' a.txt`,
      `npm test -- --save '${marker}'`,
    ];
    for (const call of [write("b.txt", `K=${marker}\n`), edit("a.txt"), ...commands.map(bash)]) {
      const { verdict, step, reason } = await gate.decide(call);
      expect({ call, verdict, step }).toEqual({ call, verdict: "deny", step: "marker" });
      expect(reason).toContain(marker);
    }
  });

  test("may be mentioned to an unknown tool, unless that is given a file", async () => {
    const { verdict } = await openGate({ mode: "bypassPermissions" });
    expect(await verdict({ tool: "add_task", input: { description: `Replace ${marker}` } })).toBe("allow");
    expect(await verdict({ tool: "save", input: { filePath: "a.txt", text: marker } })).toBe("deny");
  });

  test("may be searched for, and is ordinary text in a file that holds it", async () => {
    const { verdict } = await openGate({ mode: "auto", files: { "doc.md": `a ${marker}` } });
    expect(await verdict(`grep -rF '${marker}' src`)).toBe("allow");
    expect(await verdict(`grep -rF '${marker}' src 2>/dev/null`)).toBe("allow");
    expect(await verdict(edit("doc.md"))).toBe("allow");
  });
});

describe("a denial", () => {
  test.for([
    ["auto", undefined],
    ["default", undefined],
    ["plan", undefined],
    ["default", scriptedUser("Deny").ask],
  ])("of a credential in %s lists its variables, and no value", async ([mode, ask]) => {
    const { gate } = await openGate({ mode, ask, files: { ".env": `${ENV}\nPEM="${PEM}"\n${PEM}` } });
    const { verdict, level, message } = await gate.authorize(bash("grep SHOP .env"));
    expect({ verdict, level }).toEqual({ verdict: "deny", level: "restricted" });
    expect(message.match(/SHOP_API_KEY \(set\)|EMPTY \(empty\)/g)).toHaveLength(2);
    for (const value of [KEY, "3000", PEM.split("\n")[1].slice(0, 12)]) expect(message).not.toContain(value);
  });

  test("by a rule lists nothing", async () => {
    const { gate } = await openGate({
      rules: [{ action: "deny", effect: "read", path: ".env" }],
      files: { ".env": ENV },
    });
    const { step, message } = await gate.authorize(read(".env"));
    expect(step).toBe("deny-rules");
    expect(message).not.toContain("SHOP");
  });

  test.for(["env | grep SHOP", "printenv", "set | grep SHOP", "echo $SHOP_API_KEY"])(
    "of %s names forms that pass",
    async (command) => {
      const { gate, verdict } = await openGate({ mode: "auto" });
      const { message } = await gate.authorize(bash(command));
      const forms = [...message.matchAll(/`([^`]*NAME[^`]*)`/g)].map(([, form]) =>
        form.replace("NAME", "SHOP_API_KEY"),
      );
      expect(await Promise.all(forms.map(verdict))).toEqual(["allow", "allow"]);
    },
  );
});

describe("run", () => {
  test("masks what a program prints, and what is thrown", async () => {
    const { gate, project } = await openGate({ mode: "auto", files: { ".env": `SHOP_API_KEY="${KEY}"` } });
    const { outcome, result } = await gate.run(TESTS, () => readFileSync(join(project, ".env"), "utf8"));
    expect(outcome.verdict).toBe("allow");
    expect(result).toContain('SHOP_API_KEY="[piexis-masked SHOP_API_KEY]"');
    const error = await gate.run(TESTS, () => Promise.reject(new RangeError(`bad ${KEY}`))).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RangeError);
    expect(error.message).toBe("bad [piexis-masked SHOP_API_KEY]");
    expect(error.stack).not.toContain(KEY);
  });

  test("masks the errors that an error holds, and one whose fields are fixed", async () => {
    const { gate } = await openGate({ mode: "auto", files: { ".env": `SHOP_API_KEY=${KEY}` } });
    const failure = new AggregateError([new DOMException(KEY, "AbortError")], "all failed");
    const error = await gate.run(TESTS, () => Promise.reject(failure)).catch((thrown) => thrown);
    expect(error.message).toBe("all failed");
    expect(error.errors.map(String)).toEqual(["AbortError: [piexis-masked SHOP_API_KEY]"]);
  });

  test("reports the work that a call took", async () => {
    const { gate, project } = await openGate({ mode: "auto" });
    const { report } = await gate.run(TESTS, () => rmSync(join(project, "notes/ideas.md")));
    expect(report).toContain("notes/ideas.md");
  });

  test("does not start a denied call", async () => {
    const { gate } = await openGate({ mode: "auto" });
    const { outcome, result } = await gate.run(bash("sudo id"), () => "ran");
    expect([outcome.verdict, result]).toEqual(["deny", undefined]);
  });

  test("judges a call only once the change before it has ended", async () => {
    const { gate, project, home } = await openGate({ mode: "auto" });
    const link = `ln -s ${home}/.ssh/id_ed25519 link`;
    const [first, second] = await Promise.all([
      gate.run(TESTS, async () => execFileSync("sh", ["-c", link], { cwd: project })),
      gate.run(read("link"), () => "ran"),
    ]);
    expect([first.outcome.verdict, second.outcome.verdict]).toEqual(["allow", "deny"]);
  });
});
