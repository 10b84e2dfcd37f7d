export { type Broker, type BrokerOptions, createBroker, type Proposal } from "./broker.ts";
export { describeNoBash, describeTask, describeUnfinished } from "./describe.ts";
export type { Task } from "./records.ts";
export type { Means } from "./request.ts";
export type { ChooseRecovery, Confirm } from "./results.ts";
export { serveSubagent } from "./subagents.ts";
