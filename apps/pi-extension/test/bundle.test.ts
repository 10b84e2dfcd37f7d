import { join } from "node:path";
import { REPOSITORY } from "@piexis/testing";
import { expect, test } from "vitest";
import { allowAll, AUTO, bash, ran, reviewsOf, setUp } from "./support.ts";

test("the built package gates a real Pi as the source does", async () => {
  const { pi, has } = setUp();
  const result = await pi({
    ...AUTO,
    extensions: [join(REPOSITORY, "apps/pi-extension")],
    prompt: "Touch ~/outside.",
    script: [bash("touch inside"), bash("rm -rf notes"), bash("touch ~/outside")],
    models: { reviewer: allowAll },
  });
  expect(ran(result)).toEqual([true, false, true]);
  expect([has("inside"), has("notes"), has("~/outside")]).toEqual([true, true, true]);
  expect(reviewsOf(result)).toHaveLength(1);
});
