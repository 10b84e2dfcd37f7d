import { expect, test } from "vitest";
import { openGate, write } from "./harness.ts";

async function withCommitted(files: Record<string, string>) {
  const gate = await openGate({ mode: "auto" });
  gate.write(files);
  gate.git("add", "-f", ...Object.keys(files));
  gate.git("commit", "-qm", "Add");
  return gate;
}

test("a program that the project builds is its own code, until the agent replaces it", async () => {
  const project = await withCommitted({
    "Cargo.toml": '[package]\nname = "shop"\n[[bin]]\nname = "deploy"\n',
  });
  expect(await project.verdict("target/release/shop list")).toBe("allow");
  expect(await project.verdict("target/release/shop migrate")).toBe("review");
  expect(await project.verdict("target/release/deploy")).toBe("review");
  expect(await project.verdict("target/release/other list")).toBe("review");
  await project.perform(write("target/release/shop", "\0"));
  expect(await project.verdict("target/release/shop list")).toBe("review");
});

test("a build tool's launcher is judged by the tool's tasks, while it is the project's", async () => {
  const project = await withCommitted({ gradlew: "#!/bin/sh\n" });
  expect([await project.verdict("./gradlew assembleRelease"), await project.verdict("./gradlew publish")]).toEqual([
    "allow",
    "review",
  ]);
  await project.perform(write("gradlew", "#!/bin/sh\necho\n"));
  expect(await project.verdict("./gradlew assembleRelease")).toBe("review");
});

test.for([
  ["web/.env", "# Settings for Vite.\nPORT=3000\nAPI=http://localhost:8080\nTOKEN=\n", "deny"],
  ["web/e2e/.env", "SECRET=placeholder\n", "allow"],
  ["web/.env", "SECRET=placeholder\n", "deny"],
])("a search that meets a committed %s with %j", async ([file = "", text = "", expected]) => {
  const { verdict, write: put } = await withCommitted({ [file]: text });
  expect(await verdict("grep -rn PORT web")).toBe(expected);
  expect(await verdict(`cat ${file}`)).toBe("deny");
  put({ [file]: `${text}DEBUG=true\n` });
  expect(await verdict("grep -rn PORT web")).toBe("deny");
});
