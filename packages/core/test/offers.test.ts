import { expect, test } from "vitest";
import { bash, openGate, scriptedUser } from "./harness.ts";

test.for([
  "python3 -",
  "psql shop",
  "docker exec -i db /usr/bin/psql shop",
  "ssh box bash -s",
  "mysql -pabc -e 'drop table a'",
  "mysqldump -pabc shop",
  "mariadb -pabc -e 'drop table a'",
  "redis-cli -a abc flushall",
  "sshpass -p abc ssh box ls",
  "frob login -p abc",
  "frob $(cat README.md)",
])("no rule is offered for `%s`, whose words hold a secret or do not say what it does", async (command) => {
  const { ask, questions } = scriptedUser("Deny once");
  await (await openGate({ ask })).gate.authorize(bash(command));
  expect(questions).toHaveLength(1);
  expect(questions[0].choices.filter(({ kind }) => kind.startsWith("always"))).toEqual([]);
});
