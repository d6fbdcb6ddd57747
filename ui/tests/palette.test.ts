import { expect, test } from "vitest";
import { launch } from "./support/app";
import { field, focusIsIn, keys, part, texts } from "./support/person";
import { Sandbox } from "./support/sandbox";

test("the menu finds questions and projects", async () => {
  await launch(Sandbox.withSamples(), ".");
  const find = async (words: string): Promise<void> => {
    await keys("{Control>}k{/Control}");
    await focusIsIn(part("combobox"));
    await keys(words);
    await expect.poll(() => texts("[role=option][aria-selected=true]").join()).toContain(words);
    await keys("{Enter}");
  };
  await find("billing");
  await focusIsIn(field("Q1"));
  await find("Chargebacks");
  await focusIsIn(field("Q15"));
});
