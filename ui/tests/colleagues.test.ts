import type { AutofillReport, Receipt } from "tauri-plugin-clarify-api";
import { expect, test } from "vitest";
import { launch } from "./support/app";
import { askSomeone, card, dialog, gone, losses, messages, press, see } from "./support/person";
import { KITES, KITES_FILE, RETURNS } from "./support/samples";
import { Sandbox } from "./support/sandbox";

test("a question that waits on someone stays open, and makes a message", async () => {
  const sandbox = Sandbox.withSamples();
  await launch(sandbox, "warehouse-returns");
  await askSomeone("Q4", "Finance");
  await see(card("Q4"), "Waiting on Finance");

  const { skipped } = sandbox.clarify<AutofillReport>("autofill", RETURNS, "--must-answer");
  expect(skipped[0]).toMatchObject({ id: "Q4", reason: "waiting" });
  expect(sandbox.blockers("warehouse-returns")[0]).toBe("must_answer_open");

  await press("Message to send");
  await see(dialog, "Hi Finance");
  await see(dialog, "C) After inspection");
  await press("Copy message", dialog);
  await see(messages, "The message is copied");
});

test("an answer that was given meanwhile is replaced only on the person's word", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  sandbox.clarify("handoff", KITES_FILE, "--to", "Sam");
  sandbox.clarify("answer", KITES_FILE, "Q1", "--choice", "A");
  await launch(sandbox, "kites");
  expect(sandbox.clarify<Receipt>("receive", KITES_FILE, "1B").conflicts).toMatchObject([
    { id: "Q1" },
  ]);
  await see(losses, "A colleague's reply differs on 1 answer");
  await press("Use theirs");
  await see(card("Q1"), "From Sam");
  await gone(losses);
});
