// What a host needs while it starts. Nothing here loads core or any other package.
export { connectToParent, type Parent } from "./client.ts";
export { type Channel, openChannel } from "./listen.ts";
export { type Clamp, isMarked, markOf, PARENT, PARENT_TOKEN, passOn } from "./mark.ts";
