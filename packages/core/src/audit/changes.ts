import { describeGrant, describeRule, type Rule, type Store, type Where } from "@piexis/grants";
import type { GateState } from "../state/state.ts";
import type { ChangeEntry } from "./entries.ts";

/** What the audit log says about a change of the state. */
export function changesBetween(before: GateState, after: GateState, where: Where): ChangeEntry[] {
  const entries: ChangeEntry[] = [];
  if (after.mode !== before.mode) {
    entries.push({ type: "mode", change: `${before.mode} -> ${after.mode}` });
    if (before.mode === "bypassPermissions") entries.push({ type: "bypass", change: "off" });
    if (after.mode === "bypassPermissions") entries.push({ type: "bypass", change: "on" });
  }
  if (after.profile !== before.profile)
    entries.push({ type: "profile", change: `${before.profile} -> ${after.profile}` });
  if (after.roots.length !== before.roots.length) entries.push({ type: "root", change: `added ${after.roots.at(-1)}` });
  if (after.quarantine !== before.quarantine)
    entries.push({
      type: "quarantine",
      change: after.quarantine === undefined ? "lifted" : `armed by ${after.quarantine}`,
    });
  if (after.grants !== before.grants) {
    for (const grant of after.grants.filter((one) => !before.grants.includes(one)))
      entries.push({ type: "grant", change: `granted ${grant.id}: ${describeGrant(grant, where)}` });
    for (const { id } of before.grants.filter((one) => !after.grants.includes(one)))
      entries.push({ type: "grant", change: `ended ${id}` });
  }
  return entries;
}

/** A store whose changes are logged. `removed` is called when a rule is taken away. */
export function audited(store: Store, log: (entry: ChangeEntry) => void, removed: () => void): Store {
  const logRule = (verb: string, rule: Rule) => log({ type: "rule", change: `${verb}: ${describeRule(rule)}` });
  return {
    ...store,
    async addRules(rules) {
      const known = new Set((await store.load()).rules.flatMap(({ id, source }) => (source === "user" ? id : [])));
      const saved = await store.addRules(rules);
      for (const { id, rule } of saved) if (!known.has(id)) logRule(`added ${id}`, rule);
      return saved;
    },
    async removeRule(id) {
      const found = await store.removeRule(id);
      if (found) {
        log({ type: "rule", change: `removed ${id}` });
        removed();
      }
      return found;
    },
    async confirm(ids, others) {
      await store.confirm(ids, others);
      const described = others
        ?.filter(({ id }) => ids.includes(id))
        .map(({ id, description }) => `${id} (${description})`);
      log({
        type: "rule",
        change: `confirmed${described ? "" : " from the repository"}: ${(described ?? ids).join(", ")}`,
      });
    },
    async withdraw(id) {
      await store.withdraw(id);
      log({ type: "rule", change: `withdrew the confirmation ${id}` });
      removed();
    },
    async learn(rules) {
      await store.learn(rules);
      for (const rule of rules) logRule("learned", rule);
    },
    async clearLearned() {
      const cleared = await store.clearLearned();
      log({ type: "rule", change: `cleared learned denials: ${cleared}` });
      return cleared;
    },
  };
}
