import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps,tooling,eval}/**/*.test.ts"],
    globalSetup: "tooling/checks/src/optional-programs.ts",
    // The default leaves a core idle, which on two is half of them.
    maxWorkers: "100%",
    // Many tests start the real Pi or Git. The limit only catches a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
