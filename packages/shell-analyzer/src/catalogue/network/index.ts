import type { Spec } from "../../specs/spec.ts";
import { curl } from "./curl.ts";
import { httpie, wget } from "./downloaders.ts";
import { keys } from "./keys.ts";
import { rsync } from "./rsync.ts";
import { sockets } from "./sockets.ts";
import { scp, sftp, ssh, sshCopyId, sshpass } from "./ssh.ts";

export const specs: readonly Spec[] = [
  curl,
  wget,
  httpie,
  ssh,
  scp,
  sftp,
  sshCopyId,
  sshpass,
  rsync,
  ...sockets,
  ...keys,
];
