// What a person sees and does in the page.

import { type ByRoleOptions, getByRole, queryAllByRole, screen } from "@testing-library/dom";
import userEvent from "@testing-library/user-event";
import { expect, vi } from "vitest";

/** A part of the page. It is looked for anew at each look, since the page changes meanwhile. */
export type Part = () => HTMLElement;

const user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });

export function until<T>(look: () => T): Promise<T> {
  return vi.waitFor(look, { timeout: 20_000, interval: 20 });
}

export const page: Part = () => document.body;

export function part(role: string, name?: ByRoleOptions["name"], within = page): Part {
  return () => getByRole(within(), role, { name });
}

function marked(selector: string): Part {
  return () => {
    const found = document.querySelector<HTMLElement>(selector);
    if (!found) throw new Error(`Nothing is ${selector}`);
    return found;
  };
}

export const topBar = marked("header");
export const main = marked("main");
export const bar = marked("[aria-label='Next step']");
export const messages = marked("[aria-label=Messages]");
export const dialog = marked("[role=dialog]");
export const job = part("region", "Your assistant");
export const losses = part("region", "Answers that need attention");
export const card = (id: string): Part =>
  marked(`[data-question='${id}'], [data-decision='${id}']`);
export const field = (id: string): Part => part("textbox", undefined, card(id));

export const reading =
  (id: string): Part =>
  () =>
    marked(`[id="${field(id)().getAttribute("aria-describedby")}"]`)();

export function texts(selector: string): string[] {
  return [...document.querySelectorAll(selector)].map((each) => each.textContent);
}

export async function see(where: Part, text: string): Promise<void> {
  await until(() => expect(where().textContent).toContain(text));
}

export async function seeNo(where: Part, text: string): Promise<void> {
  await until(() => expect(where().textContent).not.toContain(text));
}

export async function gone(what: Part): Promise<void> {
  await until(() => expect(what).toThrow());
}

export async function focusIsIn(where: Part): Promise<void> {
  await until(() => expect(where().contains(document.activeElement), "has the focus").toBe(true));
}

export async function click(what: Part): Promise<void> {
  await user.click(await until(what));
}

/** The first enabled button whose name starts with these words. */
export function button(words: string, within = page): Part {
  // Without styles, jsdom cannot tell where a name has spaces.
  const start = words.replaceAll(" ", "");
  const name = (whole: string): boolean => whole.replace(/^Unread| /g, "").startsWith(start);
  return () => {
    const found = queryAllByRole(within(), "button", { name }).find((b) => !b.matches(":disabled"));
    if (!found) throw new Error(`No button is “${words}” in: ${within().textContent}`);
    return found;
  };
}

export async function press(words: string, within = page): Promise<void> {
  await click(button(words, within));
}

export async function openTab(name: string): Promise<void> {
  await click(part("tab", name, topBar));
}

/** In the notation of user-event: `a{Enter}`. They go wherever the focus is. */
export async function keys(typed: string): Promise<void> {
  await user.keyboard(typed);
}

export async function fill(what: Part, typed: string): Promise<void> {
  await click(what);
  await keys(typed);
}

export async function undo(): Promise<void> {
  await keys("{Control>}z{/Control}");
}

export async function search(words: string): Promise<void> {
  await fill(part("textbox", /^Search/), words);
}

/** Makes this card the active one, whether or not it is folded. */
export async function goTo(id: string): Promise<void> {
  await click(() => card(id)().querySelector<HTMLElement>("button.folded, h3") ?? card(id)());
}

export async function pick(id: string, letter: string): Promise<void> {
  if (!(await until(card(id))).querySelector("input")) await goTo(id);
  await click(marked(`[data-question='${id}'] input[value=${letter}]`));
}

/** Types an answer, and saves it. */
export async function write(id: string, words: string): Promise<void> {
  await goTo(id);
  await keys(`${words}{Escape}`);
}

export async function fromMenu(id: string, item: string): Promise<void> {
  await goTo(id);
  await press("More", card(id));
  await click(part("menuitem", item));
}

export async function askSomeone(id: string, name: string): Promise<void> {
  await goTo(id);
  await press("Ask a colleague", card(id));
  await focusIsIn(part("textbox", "Who would know?"));
  await keys(`${name}{Enter}`);
}

/** Goes to the inbox, with what was changed left unsent. */
export async function leave(): Promise<void> {
  if (!screen.queryByRole("heading", { name: "Inbox" })) await press("Inbox", topBar);
  await until(() => screen.queryByRole("heading", { name: "Inbox" }) ?? dialog());
  if (screen.queryByRole("dialog")) await press("Leave unsent");
  await until(part("heading", "Inbox"));
}
