// The script of the page that a colleague answers in. It goes into the page as it stands.

/** @typedef {{ id: string, choices: string[], text: string, not_mine: boolean }} Answer */
/** @typedef {{ clarify_reply: 1, handoff: string, from: string, answers: Answer[] }} Reply */

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function find(within, selector, kind) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}.`);
}

const code = find(document, "main", HTMLElement).dataset.code ?? "";
const storageKey = `clarify-${code}`;
const nameField = find(document, "#name", HTMLInputElement);
const replyField = find(document, "#reply", HTMLTextAreaElement);
const shown = find(document, "#shown", HTMLElement);
const cards = [...document.querySelectorAll("section[data-id]")].map((section) => ({
  id: section.getAttribute("data-id") ?? "",
  choices: [...section.querySelectorAll("input")].filter((input) => input.name),
  note: find(section, "textarea", HTMLTextAreaElement),
  pass: find(section, ".pass", HTMLInputElement),
  clear: find(section, ".clear", HTMLButtonElement),
}));

/** @param {string} words */
function say(words) {
  find(document, "#status", HTMLElement).textContent = words;
}

/** @returns {Reply} */
function reply() {
  const answers = cards.map(({ id, choices, note, pass }) => ({
    id,
    choices: choices.filter((choice) => choice.checked).map((choice) => choice.value),
    text: note.value,
    not_mine: pass.checked,
  }));
  const given = answers.filter(
    ({ choices, text, not_mine }) => choices.length > 0 || text.trim() || not_mine,
  );
  return { clarify_reply: 1, handoff: code, from: nameField.value, answers: given };
}

function keep() {
  shown.hidden = true;
  try {
    localStorage.setItem(storageKey, JSON.stringify(reply()));
    say("");
  } catch {
    say("This browser keeps nothing for a file, so save your reply before you leave.");
  }
}

/** @returns {Reply | null} */
function kept() {
  try {
    return JSON.parse(localStorage.getItem(storageKey) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {(typeof cards)[number]} card
 * @param {Answer} [answer]
 */
function fill({ choices, note, pass }, answer) {
  for (const choice of choices) choice.checked = answer?.choices.includes(choice.value) ?? false;
  note.value = answer?.text ?? "";
  pass.checked = answer?.not_mine ?? false;
}

/** @param {(text: string) => Promise<string> | string} deliver Returns what to tell the colleague. */
async function finish(deliver) {
  const made = reply();
  if (made.answers.length === 0) return say("Answer at least one question first.");
  if (!made.from.trim()) {
    nameField.focus();
    return say("Please give your name first.");
  }
  replyField.value = JSON.stringify(made, null, 1);
  shown.hidden = false;
  say(`${await deliver(replyField.value)} It covers ${made.answers.length} of ${cards.length}.`);
}

/** @param {string} text */
function save(text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `reply-from-${nameField.value.trim().replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  link.click();
  return "Your reply is in your downloads. Send that file back.";
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "Your reply is copied. Paste all of it into a chat or a mail.";
  } catch {
    replyField.select();
    return "Copy all of the text below, and paste it into a chat or a mail.";
  }
}

const earlier = kept();
if (earlier) nameField.value = earlier.from;
for (const card of cards) {
  fill(
    card,
    earlier?.answers.find(({ id }) => id === card.id),
  );
  // A pick and "not mine" rule each other out. A note goes with either.
  card.pass.addEventListener("input", () => {
    for (const choice of card.choices) choice.checked = false;
  });
  for (const choice of card.choices)
    choice.addEventListener("input", () => {
      card.pass.checked = false;
    });
  card.clear.addEventListener("click", () => {
    fill(card);
    keep();
  });
}
document.addEventListener("input", keep);
find(document, "#save", HTMLButtonElement).addEventListener("click", () => finish(save));
find(document, "#copy", HTMLButtonElement).addEventListener("click", () => finish(copy));
