// Adds rules one by one, and prints each once it is acknowledged.
import { writeSync } from "node:fs";
import { openStore } from "../src/index.ts";

const [piexisHome = "", name = "", count = ""] = process.argv.slice(2);
const store = openStore({ piexisHome, project: piexisHome, home: piexisHome });
for (let index = 0; index < Number(count); index++) {
  const command = `${name} ${index}`;
  await store.addRules([{ action: "deny", command }]);
  writeSync(1, `${command}\n`);
}
