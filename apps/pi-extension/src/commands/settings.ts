import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Mode } from "@piexis/core";
import { count, expandHome, isWithin } from "@piexis/shared";
import { unconfirmedTools } from "../gate/own-descriptions.ts";
import { confirmAll } from "../gate/standing.ts";
import { CYCLE, modeNamed, MODES } from "../session/modes.ts";
import { type Command, requireConsent, requireIdle } from "./command.ts";

/** From the mode that lets least run to the one that lets most. */
const BY_WIDTH: readonly Mode[] = ["plan", "dontAsk", "default", "acceptEdits", "auto", "bypassPermissions"];

const WHAT_OPENS: Partial<Record<Mode, string>> = {
  default: "The agent can change things, with your approval.",
  acceptEdits: "The agent can edit the project without asking.",
  auto: "The agent can edit, test and commit without asking. A model reviews calls that reach further.",
};

export const mode: Command = async ({ session, gate, argument }) => {
  const current = gate.state.mode;
  if (!argument) return [`The mode is ${MODES[current].name}. Choose from ${CYCLE.join(", ")}.`];
  const wanted = modeNamed(argument);
  if (!wanted) throw new Error(`There is no mode "${argument}". Choose from ${CYCLE.join(", ")}.`);
  const { name } = MODES[wanted];
  if (!CYCLE.includes(wanted)) throw new Error(`${name} can be chosen only at launch: --permission-mode ${wanted}`);
  requireIdle(session);
  if (BY_WIDTH.indexOf(wanted) > BY_WIDTH.indexOf(current))
    await requireConsent(session, `Change from ${MODES[current].name} to ${name}?`, WHAT_OPENS[wanted] ?? "");
  if (wanted !== current) gate.observe({ type: "mode", mode: wanted });
  return [`The mode is ${name}.`];
};

export const profile: Command = async ({ session, gate, argument }) => {
  const profiles = Object.values((await gate.store.load()).profiles);
  const current = gate.state.profile;
  if (!argument)
    return profiles.map(({ name, description }) => `${name === current ? "*" : " "} ${name}: ${description}`);
  const wanted = profiles.find(({ name }) => name === argument);
  if (!wanted)
    throw new Error(`There is no profile "${argument}". Choose from ${profiles.map(({ name }) => name).join(", ")}.`);
  // No two profiles are ordered: each allows something that another leaves to the mode, or drops one of its denials.
  if (wanted.name !== current) {
    await requireConsent(session, `Change the profile from ${current} to ${wanted.name}?`, wanted.description);
    gate.observe({ type: "profile", profile: wanted.name });
  }
  return [`The profile is ${wanted.name}.`];
};

export const addDir: Command = async ({ session, gate, argument }) => {
  if (!argument) throw new Error("Name a folder: /permissions add-dir <path>");
  const { home } = gate.where;
  const typed = expandHome(argument.replace(/^(["'])(.*)\1$/, "$2"), home);
  const written = resolve(session.ctx.cwd, typed);
  if (!statSync(written, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${written} is not a folder.`);
  const path = realpathSync(written);
  const lines = ["For this session the agent can read it freely, and change it as it can the project."];
  if (isWithin(home, path)) lines.push("It holds your whole home folder.");
  await requireConsent(session, `Add ${path} to the workspace?`, ...lines);
  gate.observe({ type: "add-root", path });
  return [`${path} is now part of the workspace.`];
};

export const rearm: Command = async ({ session, gate }) => {
  const { quarantine } = gate.state;
  if (quarantine === undefined) return ["There is no quarantine to lift."];
  await requireConsent(
    session,
    "Lift the quarantine?",
    `It was armed by: ${quarantine}`,
    "The agent may still act on what it read. Your standing allows for the network and unknown programs will apply again.",
  );
  gate.observe({ type: "rearm" });
  return ["The quarantine is lifted."];
};

export const confirmFiles: Command = async ({ session, gate }) => {
  requireIdle(session);
  const { unconfirmed } = await gate.store.load();
  const { items } = await unconfirmedTools(session, gate);
  const all = unconfirmed.length + items.length;
  if (all === 0) return ["This repository has nothing to confirm."];
  const confirmed =
    (await confirmAll(session, gate, "repository", unconfirmed)) +
    (await confirmAll(session, gate, "extension", items));
  return [`Confirmed ${confirmed} of ${count(all, "setting")}.`];
};
