export * from "./fixture.ts";
export * from "./pi.ts";
export * from "./pi-home.ts";
export * from "./pi-provider.ts";
export * from "./readme.ts";
export * from "./stored.ts";
export * from "./terminal.ts";
export * from "./workers.ts";
