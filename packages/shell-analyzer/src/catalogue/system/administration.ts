import { type Call, defineCommand, type Spec } from "../../specs/spec.ts";
import { administers, each, markSecrets, QUERY, REPORTS, reveals } from "../shared.ts";
import { reportsOr } from "./queries.ts";

const SERVICE_SIGNAL = { does: "process", operands: "text", note: "starts or stops a service" } as const;

function overwriteDevices(call: Call): void {
  // A bare number is a size or a count.
  for (const word of call.operands) {
    const path = call.resolve(word);
    if (path === undefined || word.text.includes("/") || call.disk.kind(path)) call.write(word, "replace");
  }
  call.does("privilege", "formats or repartitions a disk");
}

export const administration: readonly Spec[] = [
  defineCommand({
    names: "systemctl",
    otherOptions: "checked",
    abbreviations: true,
    options:
      "--user --system --no-pager -q|--quiet -l|--full -a|--all -H|--host=! -M|--machine=! -t|--type= --state= -p|--property= -n|--lines= -o|--output=",
    effects(call) {
      if (call.operands.length > 0) call.does("privilege", "changes a system service");
    },
    subcommands: {
      ...each(
        `status is-active is-enabled is-failed is-system-running list-units list-unit-files list-timers list-sockets
        list-dependencies get-default`,
        REPORTS,
      ),
      ...each("show-environment cat", reveals("can print the environment of services")),
      show: {
        effects(call) {
          const asked = call.values("--property");
          if (asked.length > 0 && asked.every((word) => word.literal && !/environment|credential/i.test(word.text)))
            return;
          call.does("secret", "can print the environment of a service");
        },
      },
      ...each("start stop restart reload try-restart kill", SERVICE_SIGNAL),
    },
    examples: {
      "systemctl --user status api --no-pager": [],
      "systemctl show -p MainPID api": [],
      "systemctl show api": ["secret"],
      "systemctl restart api": ["process"],
      "systemctl enable api": ["privilege"],
    },
  }),
  defineCommand({
    names: "service rc-service",
    options: "--status-all",
    effects(call) {
      const [name, verb] = call.operands;
      if (name && (verb?.text !== "status" || name.text.includes("/"))) call.does("process", SERVICE_SIGNAL.note);
    },
    examples: { "service nginx status": [], "service nginx stop": ["process"] },
  }),
  defineCommand({
    names: "launchctl",
    otherOptions: "checked",
    ...administers("changes a system service"),
    subcommands: {
      ...each("list version", QUERY),
      ...each("print getenv export procinfo", reveals("can print the environment of services")),
      ...each("start stop kickstart kill", SERVICE_SIGNAL),
    },
    examples: { "launchctl list": [], "launchctl load a.plist": ["privilege"] },
  }),
  defineCommand({
    names: "journalctl",
    otherOptions: "checked",
    abbreviations: true,
    options: `-u|--unit= -n|--lines[=] -S|--since= -U|--until= -p|--priority= -o|--output= -g|--grep= --file=read
      --cursor-file=replace --vacuum-size=! --vacuum-time=! --vacuum-files=! --rotate! --flush! --setup-keys!
      --relinquish-var|--smart-relinquish-var! --update-catalog!`,
    operands: "text",
    examples: { "journalctl -u api -n 50 --no-pager": [], "journalctl --vacuum-time=1s": ["unknown"] },
  }),
  reportsOr("crontab", /^-l$/, "changes the commands that run on a schedule", {
    "crontab -l": [],
    "crontab -r": ["privilege"],
  }),
  defineCommand({
    names: `at batch atrm systemd-run schtasks useradd userdel usermod adduser deluser groupadd groupdel groupmod gpasswd
      passwd chpasswd chsh chage visudo dscl dseditgroup sysadminctl setenforce setsebool setcap update-ca-certificates
      update-ca-trust tccutil modprobe insmod rmmod kextload nvram swapon swapoff umount losetup networksetup
      systemsetup mkcert`,
    ...QUERY,
    ...administers("changes the machine's users, schedule or security settings"),
    effects: (call) => markSecrets(call, /^user(add|mod)$/.test(call.program) ? call.values("-p") : []),
    options: "-p|--password=",
    examples: { "usermod -aG docker dev": ["privilege"], "at now": ["privilege"] },
  }),
  reportsOr(
    "ufw iptables ip6tables nft pfctl firewall-cmd spctl csrutil",
    /^((--)?status( verbose| numbered)?|(-[nv] )*-[nv]*[LS]( -[nv]+)*|list ruleset|--state|--list-all)$/,
    "changes the firewall or another system protection",
    { "ufw status": [], "iptables -L -n": [], "iptables -F": ["privilege"], "spctl --master-disable": ["privilege"] },
  ),
  reportsOr("timedatectl hostnamectl localectl", /^(status|show)?$/, "changes the machine's settings", {
    timedatectl: [],
    "timedatectl set-time 12:00": ["privilege"],
  }),
  reportsOr("mount", /^(-l|-t \w+)?$/, "mounts a file system", { mount: [], "mount /dev/sdb1 /mnt": ["privilege"] }),
  defineCommand({
    names:
      "mkfs mkfs.* mke2fs mkdosfs mkswap newfs newfs_apfs newfs_hfs newfs_msdos blkdiscard wipefs pvcreate pvremove",
    otherOptions: "inert",
    effects: overwriteDevices,
    examples: {
      "mkfs -t ext4 /dev/sda1": ["write:replace /dev/sda1", "privilege"],
      "mkfs.xfs /dev/sda1": ["write:replace /dev/sda1", "privilege"],
    },
  }),
  defineCommand({
    names: "fdisk sfdisk cfdisk gdisk sgdisk parted",
    otherOptions: "inert",
    effects(call) {
      const [first, ...rest] = call.words;
      const lists = /^(-l|--list)$/.test(first?.text ?? "") && rest.every((word) => word.prefix.startsWith("/dev/"));
      if (!lists || call.program === "sgdisk") overwriteDevices(call);
    },
    examples: { "fdisk -l": [], "parted -s /dev/sda mklabel gpt": ["write:replace /dev/sda", "privilege"] },
  }),
  defineCommand({
    names: "cryptsetup",
    otherOptions: "inert",
    effects(call) {
      if (call.operands.some(({ text }) => /format|erase/i.test(text))) overwriteDevices(call);
      else call.does("privilege", "changes an encrypted disk");
    },
    examples: { "cryptsetup luksFormat /dev/sda1": ["write:replace /dev/sda1", "privilege"] },
  }),
  defineCommand({
    names: "diskutil",
    otherOptions: "inert",
    subcommands: each("list info", QUERY),
    effects(call) {
      call.does("privilege", "changes a disk");
      const verbs = call.operands.slice(0, 2);
      if (!verbs.some((word) => /erase|zero|random|partition|reformat|delete/i.test(word.text))) return;
      for (const word of call.operands) {
        if (/^r?disk\d/.test(word.text)) call.write(`/dev/${word.text}`, "replace");
        else if (!word.literal || word.text.startsWith("/")) call.write(word, "replace");
      }
    },
    examples: { "diskutil list": [], "diskutil eraseDisk APFS New disk2": ["privilege", "write:replace /dev/disk2"] },
  }),
];
