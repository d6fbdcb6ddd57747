import { expect, test } from "vitest";
import { launch } from "./support/app";
import { card, focusIsIn, keys, leave, main, messages, pick, press, see } from "./support/person";
import { BILLING } from "./support/samples";
import { REPOSITORY, Sandbox } from "./support/sandbox";

test("the sample is a copy", async () => {
  const sandbox = new Sandbox();
  await launch(sandbox);
  await press("Try a sample");
  await focusIsIn(card("Q1"));
  await pick("Q1", "C");
  await see(card("Q1"), "Saved");
  expect(sandbox.read(`../data/Samples/${BILLING}`)).toContain("**Answer:** C");
  expect(sandbox.read(`${REPOSITORY}/fixtures/projects/${BILLING}`)).not.toContain("**Answer:** C");
});

test("the folders and the position come back", async () => {
  const sandbox = Sandbox.withSamples();
  const crash = await launch(sandbox, ".");
  await press("subscription-billing");
  await focusIsIn(card("Q1"));
  await keys("{Enter}".repeat(11));
  const { key } = sandbox.question(BILLING, "Q12");
  await expect.poll(() => sandbox.read("../data/settings.json")).toContain(key);
  crash();

  await launch(sandbox);
  await focusIsIn(card("Q12"));
  await leave();
  await press("Stop watching Projects");
  await see(main, "Your agents have questions");
  await press("Projects");
  await see(main, "warehouse-returns");
});

test("a path that does not exist is explained", async () => {
  await launch(new Sandbox(), "nowhere");
  await see(messages, "That could not be opened");
  await see(main, "Your agents have questions");
});
