export * from "./clouds.ts";
export * from "./clusters.ts";
export * from "./containers.ts";
export * from "./databases.ts";
export * from "./infrastructure.ts";
export * from "./logins.ts";
export * from "./sqlite.ts";
export * from "./vaults.ts";
