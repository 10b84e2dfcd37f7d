import { expect, test } from "vitest";
import { refusalOfPi } from "./pi.ts";

test.for(["1.11.0", "1.11.3", "1.12.0-beta.1", "1.100.0", "2.0.0"])("Pi %s can be gated", (version) => {
  expect(refusalOfPi(version)).toBeUndefined();
});

test.for(["1.10.0", "1.9.1", "1.2.99", "0.99.1", "0.0.0", "nightly", "", undefined])("Pi %j is refused", (version) => {
  expect(refusalOfPi(version)).toContain("needs Pi 1.11.0");
});
