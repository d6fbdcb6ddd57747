import { expect, test } from "vitest";
import { launch } from "./support/app";
import {
  card,
  field,
  fill,
  focusIsIn,
  gone,
  keys,
  leave,
  main,
  messages,
  part,
  pick,
  press,
  see,
  texts,
  topBar,
} from "./support/person";
import { BILLING, DEALS, DEALS_FILE, KITES, KITES_FILE } from "./support/samples";
import { REPOSITORY, Sandbox } from "./support/sandbox";

test("the samples are a copy, and stand apart", async () => {
  const sandbox = new Sandbox();
  await launch(sandbox);
  await press("Try a sample");
  await focusIsIn(card("Q1"));
  await pick("Q1", "C");
  await see(card("Q1"), "Saved");
  expect(sandbox.read(`../data/Samples/${BILLING}`)).toContain("**Answer:** C");
  expect(sandbox.read(`${REPOSITORY}/fixtures/projects/${BILLING}`)).not.toContain("**Answer:** C");
  await see(topBar, "Sample");
  await leave();
  expect(texts("h2 button")).toEqual(["Samples 6"]);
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
  await press("Close Projects");
  await see(main, "Your agents have questions");
  await press("Projects");
  await see(main, "warehouse-returns");
});

test("a path is opened beside the folders that were open", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES, [DEALS_FILE]: DEALS });
  (await launch(sandbox, "kites"))();
  (await launch(sandbox, "deals"))();
  await launch(sandbox);
  await leave();
  expect(texts(".project-text strong").toSorted()).toEqual(["deals", "kites"]);
});

test("the first run asks for the person's name, and takes no key for it", async () => {
  const sandbox = Object.assign(new Sandbox({ [KITES_FILE]: KITES }), { user: "" });
  const name = part("textbox", "Which name should go with your answers?");
  const crash = await launch(sandbox, "kites");
  await focusIsIn(field("Q1"));
  await fill(name, "{Control>}a{/Control}Kim{Enter}");
  await gone(name);
  await keys("a{Enter}");
  await see(card("Q1"), "Saved · Kim");
  crash();
  await launch(sandbox, "kites");
  expect(name).toThrow();
});

test("a path that does not exist is explained", async () => {
  await launch(new Sandbox(), "nowhere");
  await see(messages, "That could not be opened");
  await see(main, "Your agents have questions");
});
