import { expect, test, vi } from "vitest";
import { launch } from "./support/app";
import {
  askSomeone,
  bar,
  button,
  card,
  focusIsIn,
  keys,
  leave,
  main,
  openTab,
  part,
  pick,
  press,
  see,
  texts,
  undo,
  until,
} from "./support/person";
import { DEALS, DEALS_FILE, KITES, question, stage } from "./support/samples";
import { DAY, Sandbox } from "./support/sandbox";

async function seeRows(...names: string[]): Promise<void> {
  await expect.poll(() => texts(".project-text strong")).toEqual(names);
}

function withTwoProjects(): Sandbox {
  const sandbox = new Sandbox();
  sandbox.write("ancient/clarifications.md", KITES, 400 * DAY);
  sandbox.write(DEALS_FILE, DEALS, 2 * DAY);
  return sandbox;
}

test("the newest comes first, and is unread until it was opened", async () => {
  const sandbox = withTwoProjects();
  sandbox.write("finished/aidlc-docs/q.md", stage("Sails", " A"), 60);
  await launch(sandbox, ".");
  await seeRows("deals", "ancient");
  expect(texts("time")).toEqual(["2d ago", "1y ago"]);
  expect(texts("h2 button")).toEqual(["Waiting for you 2", "Done 1"]);

  await keys("{Enter}");
  await focusIsIn(card("Q1"));
  await keys("a{Enter}b{Enter}");
  await askSomeone("Q3", "Finance");
  await see(bar, "A colleague's turn");
  await keys("{Escape}");
  await press("Leave unsent");
  await until(button("Waiting on a colleague 1"));
  sandbox.write("zebra/clarifications.md", KITES.replace("sail", "stripe"));
  await seeRows("zebra", "ancient", "deals");
  expect(texts(".unread")).toEqual(["Unread", "Unread", ""]);
  expect(texts("button time"), "answering makes nothing new").toEqual([
    "just now",
    "1y ago",
    "2d ago",
  ]);
});

test("what is put away comes back with undo, or with a new question", async () => {
  const sandbox = withTwoProjects();
  await launch(sandbox, ".");
  await focusIsIn(button("deals"));
  await keys("{Control>}e{/Control}");
  await seeRows("ancient");
  await focusIsIn(button("ancient"));
  expect(sandbox.blockers("deals")).toEqual(["put_away"]);
  await undo();
  await seeRows("deals", "ancient");

  sandbox.clarify("archive", "ancient");
  await seeRows("deals");
  sandbox.write("ancient/clarifications.md", KITES + question("Q9: String", "How long?", []));
  await seeRows("ancient", "deals");
});

test("files are told apart, and those that were left behind go at once", async () => {
  const sandbox = new Sandbox();
  const plan = (name: string): string =>
    `shop/aidlc-docs/construction/plans/unit-1-customer-app-${name}-plan.md`;
  sandbox.write(plan("functional-design"), stage("Functional Design"), 9 * DAY);
  sandbox.write(plan("nfr-design"), stage("NFR Design"), 8 * DAY);
  sandbox.write(plan("infrastructure"), stage("Infrastructure", " A"), 2 * DAY);
  sandbox.write(plan("testing"), stage("Testing"), DAY);
  await launch(sandbox, ".");
  await leave();
  expect(texts(".file-text bdi")).toEqual(["Testing", "NFR Design", "Functional Design"]);
  await see(main, "Testing Construction · Unit 1 customer app");
  await press("Put away 2 files");
  await expect.poll(() => texts(".file-text bdi")).toEqual(["Testing"]);
  expect(sandbox.blockers("shop")).toEqual(["questions_open"]);
});

test("a search finds questions, answers and decisions in every project", async () => {
  const sandbox = Sandbox.withSamples({ [DEALS_FILE]: DEALS });
  sandbox.clarify("answer", DEALS_FILE, "Q3", "--text", "Only for the Café chain");
  await launch(sandbox, ".");
  const results = part("region", "Results");
  await keys("cafe");
  await seeRows("Renewals");
  await keys("{Enter}");
  await focusIsIn(card("Q3"));
  await keys("{Escape}");
  await focusIsIn(results);
  await keys("reply within the hour");
  await press("D1", results);
  await focusIsIn(card("D1"));
  await keys("{Escape}");
  await focusIsIn(results);
  await keys("{Escape}");
  await until(button("Waiting for you"));
});

test("an error in the page shows a way back", async () => {
  await launch(withTwoProjects(), "deals");
  await pick("Q1", "A");
  await see(card("Q1"), "Saved");
  vi.spyOn(console, "error").mockReturnValue();
  vi.spyOn(Intl.DateTimeFormat.prototype, "format", "get").mockImplementation(() => {
    throw new Error("broken");
  });
  await openTab("History");
  await press("Back to the inbox");
  await seeRows("deals");
});
