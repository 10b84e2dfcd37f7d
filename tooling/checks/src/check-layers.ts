import { layerFaults } from "./layers.ts";

const faults = layerFaults(process.cwd());
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
else console.log("Every package keeps to its layer, and has no circle of imports.");
