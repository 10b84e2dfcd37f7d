export * from "./curl.ts";
export * from "./downloaders.ts";
export * from "./keys.ts";
export * from "./rsync.ts";
export * from "./sockets.ts";
export * from "./ssh.ts";
