import { type Call, defineCommand, joinWords, textContent, type Selection, type Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { markSecrets } from "../shared.ts";
import { hostOf } from "./address.ts";

const PLAIN_SETTING =
  /^(BatchMode|Connect(Timeout|ionAttempts)|ServerAlive\w+|LogLevel|Port|User|IdentitiesOnly|Compression|RequestTTY|PreferredAuthentications|(Password|Pubkey)Authentication|Control(Master|Persist)|StrictHostKeyChecking|UserKnownHostsFile(?=[= ]\/dev\/null$))[= ]/i;

/** Settings such as `ProxyCommand` start programs on this machine. */
function checkSettings(call: Call): void {
  for (const setting of call.values("-o")) {
    const command = /^(Proxy|Local|KnownHosts)Command[= ]+/i.exec(setting.prefix);
    if (command) call.shell(call.slice(setting, command[0].length));
    if (!PLAIN_SETTING.test(setting.prefix)) call.unknown("uses an SSH setting that can change what it does", setting);
  }
}

/** For `host:path` and URLs, the host. A colon after a slash is part of a local name. */
function remoteEnd(call: Call, word: Word): { host: string | undefined } | undefined {
  if (/^(scp|sftp|rsync):\/\//.test(word.prefix)) return { host: hostOf(word) };
  const end = /^(?:[^/:[]*\[[^\]]*\]|[^/:]+)(?=:)/.exec(word.prefix)?.[0].length;
  return end === undefined ? undefined : { host: hostOf(call.slice(word, 0, end)) };
}

/** Gives the effects of a copy with a remote end, and says whether there was one. */
export function transfer(call: Call, recursive: Selection | undefined): boolean {
  const target = call.operands.at(-1);
  const sources = call.operands.slice(0, -1);
  if (!target || !call.operands.some((word) => remoteEnd(call, word))) return false;
  const destination = remoteEnd(call, target);
  if (destination) call.emit({ kind: "send", host: destination.host }, target);
  for (const source of sources) {
    const origin = remoteEnd(call, source);
    if (!origin) {
      call.read(source, recursive);
      continue;
    }
    // The far end is a shell account, so even a loopback host is not a plain web read.
    call.emit({ kind: "fetch", source: "service", host: origin.host }, source);
    if (!destination) receive(call, source, target, recursive !== undefined);
  }
  return true;
}

function receive(call: Call, source: Word, target: Word, recursive: boolean): void {
  const path = call.resolve(target);
  const name = source.literal ? /[:/]([\w.@+-]+)$/.exec(source.text)?.[1] : undefined;
  const into = path !== undefined && (/(^|\/)\.{0,2}$/.test(target.text) || call.disk.kind(path) === "directory");
  if (recursive || (into && name === undefined)) call.write(target, "replace", {});
  else call.save(into ? `${path}/${name}` : target, "replace", { kind: "download" });
}

// An identity file is used to sign in and is never printed or sent, so it is not a read.
export const ssh = defineCommand({
  names: "ssh autossh mosh",
  traits: ["wrapper"],
  stopsAtOperand: true,
  options: `-4 -6 -A -a -C -f -G -g -K -k -M -N -n -q -s -T -t -V -v -X -x -Y -y -B= -b= -c= -D= -E=append -e= -F=read!
    -I=! -i= -J= -L= -l= -m= -O= -o= -p= -Q= -R= -S= -W= -w=`,
  effects(call) {
    const [destination, ...command] = call.operands;
    checkSettings(call);
    if (!destination) return;
    // ssh goes on reading options after the host.
    if (command[0]?.prefix.startsWith("-")) call.unknown("passes SSH options after the host", command[0]);
    const host = hostOf(destination) ?? "another machine";
    const note = command.length > 0 ? `runs a command on ${host}` : `opens a session on ${host}`;
    call.does("remote", call.has("-L", "-R", "-D", "-W") ? `opens a tunnel through ${host}` : note);
    call.elsewhere(command.length > 0 ? joinWords(command, destination.span) : call.computed(textContent("sh")));
    if (call.stdin.kind !== "nothing") call.emit({ kind: "send", host: hostOf(destination) }, destination);
    call.prints({ kind: "download" });
  },
  examples: {
    "ssh -p 2222 -o BatchMode=yes dev@web.example 'rm -rf /srv/old'": ["remote"],
    "ssh -o 'ProxyCommand=rm a' web.example": ["remote", "unknown", "delete a"],
    "ssh web.example 'cat > x' < notes.md": ["remote", "send web.example", "read notes.md"],
    "ssh -V": [],
  },
});

export const scp = defineCommand({
  names: "scp",
  options: "-3 -4 -6 -A -B -C -O -p -q -R -r -T -v -c= -D=! -F=read! -i= -J= -l= -o= -P= -S=! -X=",
  effects(call) {
    checkSettings(call);
    const target = call.operands.at(-1);
    if (transfer(call, call.has("-r") ? { follow: true } : undefined) || !target) return;
    const into = kindOf(call, target) === "directory";
    const how = call.has("-r") ? { into, recursive: {} } : { into };
    for (const source of call.operands.slice(0, -1)) call.copy(source, target, how);
  },
  examples: {
    "scp -r dist web.example:/srv/site": ["read dist/**", "send web.example"],
    "scp dev@web.example:/var/log/app.log logs/": ["fetch:service", "write:replace logs/app.log"],
    "scp ./a:b c": ["read a:b", "write:replace c"],
  },
});

export const sftp = defineCommand({
  names: "sftp ftp lftp",
  otherOptions: "checked",
  options: "-u=",
  effects(call) {
    markSecrets(call, call.values("-u"), /,(.+)/dgs);
    call.does("remote", "opens a file transfer session");
    call.unknown("can read and write local files from its session");
  },
  examples: { "sftp dev@web.example": ["remote", "unknown"] },
});

export const sshpass = defineCommand({
  names: "sshpass",
  traits: ["wrapper"],
  options: "-p=secret -f=read -d= -P= -e -v",
  environment: "SSHPASS",
  stopsAtOperand: true,
  effects: (call) => call.exec(call.operands),
  examples: { "sshpass -p hunter2 scp .env web.example:": ["read .env", "send web.example"] },
});

export const sshCopyId = defineCommand({
  names: "ssh-copy-id",
  otherOptions: "inert",
  operands: "text",
  does: "privilege",
  note: "lets a key sign in to another machine",
  examples: { "ssh-copy-id dev@web.example": ["privilege"] },
});
