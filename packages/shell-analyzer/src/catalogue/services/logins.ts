import { type Behaviour, defineCommand, type Spec } from "../../specs/spec.ts";
import { markSecrets } from "../shared.ts";

/** A program of which we know only where it takes a password. It is judged as one that is not in the catalogue. */
const takesPassword = (names: string, example: string, options: string, marks?: Behaviour["effects"]): Spec =>
  defineCommand({
    names,
    options,
    otherOptions: "inert",
    operands: "checked",
    effects(call) {
      call.unknown(`runs ${call.program}, whose effects are not known`, call.words[0]);
      marks?.(call);
    },
    examples: { [example]: ["unknown"] },
  });

export const logins: readonly Spec[] = [
  takesPassword(
    "ldapsearch ldapadd ldapmodify ldapdelete ldapmodrdn ldapcompare ldapwhoami",
    "ldapsearch -x -w hunter2",
    "-w=secret -y=read",
  ),
  takesPassword("ldappasswd slappasswd", "ldappasswd -s hunter2", "-w|-a|-s=secret -y=read"),
  takesPassword("mosquitto_pub mosquitto_sub ipmitool bcp", "mosquitto_sub -P hunter2", "-P=secret"),
  takesPassword("cypher-shell mysqlslap mongostat mongotop", "cypher-shell -p hunter2", "-p=secret"),
  takesPassword("skopeo buildah oras crane", "skopeo login -p hunter2", "-p=secret"),
  takesPassword("redis-benchmark", "redis-benchmark -a hunter2", "-a=secret"),
  takesPassword("smbclient smbget rpcclient", "smbclient -U dev%hunter2", "-U|--user=", (call) =>
    markSecrets(call, call.values("-U"), /%(.+)/dgs),
  ),
  {
    ...takesPassword("sqlplus expdp impdp", "sqlplus dev/hunter2@db", "", (call) =>
      markSecrets(call, call.operands, /^\w+\/([^@\s]+)/dg),
    ),
    // The login looks like a path.
    operands: "text",
  },
  takesPassword("htpasswd mosquitto_passwd", "htpasswd -nb dev hunter2", "-b -C= -r=", (call) =>
    markSecrets(call, call.has("-b") ? call.operands.slice(-1) : []),
  ),
  takesPassword("rabbitmqctl", "rabbitmqctl add_user dev hunter2", "-n= -p=", (call) => {
    const [verb, , ...rest] = call.operands;
    if (/^(add_user|change_password|authenticate_user)$/.test(verb?.text ?? "")) markSecrets(call, rest);
  }),
];
