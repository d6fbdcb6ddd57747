// The script of the page that a colleague answers in. It goes into the page as it stands.

/** @typedef {{ id: string, choices: string[], text: string, not_mine: boolean }} Answer */
/** @typedef {{ from: string, answers: Answer[], delivered?: string[] }} Kept */
/** @typedef {(typeof cards)[number]} Card */

/** Clarify takes 100 KiB, and a character has at most three bytes for each of these. */
const LONGEST_NOTE = 30_000;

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

const { code = "", project = "" } = find(document, "main", HTMLElement).dataset;
const storageKey = `clarify-${code}`;
const nameField = find(document, "#name", HTMLInputElement);
const replyField = find(document, "#reply", HTMLTextAreaElement);
const shown = find(document, "#shown", HTMLElement);
const cards = [...document.querySelectorAll("section[data-id]")].map((section) => ({
  section,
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

/**
 * @param {Card} card
 * @returns {Answer}
 */
function answerIn({ id, choices, note, pass }) {
  const picked = choices.filter((choice) => choice.checked).map((choice) => choice.value);
  return { id, choices: picked, text: note.value, not_mine: pass.checked };
}

/** @param {Answer} answer */
function isGiven({ choices, text, not_mine }) {
  return choices.length > 0 || text.trim() !== "" || not_mine;
}

/** @type {Kept} */
let kept = { from: nameField.value, answers: [] };

/**
 * Changes what is stored now, and not what this tab last saw, so that no tab erases another's.
 * @param {(kept: Kept) => Kept} change
 */
function keep(change) {
  try {
    kept = JSON.parse(localStorage.getItem(storageKey) ?? "null") ?? kept;
    kept = change(kept);
    localStorage.setItem(storageKey, JSON.stringify(kept));
  } catch {
    kept = change(kept);
    find(document, "#forgetful", HTMLElement).hidden = false;
  }
}

/** @param {Card} card */
function keepAnswer(card) {
  const others = (/** @type {Kept} */ { answers }) => answers.filter(({ id }) => id !== card.id);
  keep((old) => ({ ...old, answers: [...others(old), answerIn(card)] }));
  shown.hidden = true;
  say("");
}

/** @param {HTMLTextAreaElement} note */
function grow(note) {
  note.style.height = "auto";
  note.style.height = `${note.scrollHeight + 2}px`;
}

/**
 * @param {Card} card
 * @param {Answer} [answer]
 */
function fill({ choices, note, pass }, answer) {
  for (const choice of choices) choice.checked = answer?.choices.includes(choice.value) ?? false;
  if (note.value !== (answer?.text ?? "")) note.value = answer?.text ?? "";
  pass.checked = answer?.not_mine ?? false;
  grow(note);
}

function showKept() {
  keep((same) => same);
  if (document.activeElement !== nameField) nameField.value = kept.from;
  for (const card of cards)
    fill(
      card,
      kept.answers.find(({ id }) => id === card.id),
    );
}

/**
 * Leaves no space or quotation mark in a text, since a mail program would wrap and curl those.
 * @param {string} json
 */
function packed(json) {
  const escaped = (/** @type {string} */ text) =>
    text.replace(/[^\p{L}\p{N}_]/gu, (character) =>
      character
        .split("")
        .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
        .join(""),
    );
  return json.replace(/"(?:[^"\\]|\\.)*"/g, (text) => `"${escaped(JSON.parse(text))}"`);
}

/** @param {(reply: object) => Promise<string> | string} deliver Returns what to tell the colleague. */
async function finish(deliver) {
  showKept();
  // A blank withdraws what an earlier reply said.
  const answers = cards
    .map(answerIn)
    .filter((each) => isGiven(each) || kept.delivered?.includes(each.id));
  const long = answers.find(({ text }) => text.length > LONGEST_NOTE);
  if (long)
    return say(
      `Your words for ${long.id} are longer than ${LONGEST_NOTE} characters. Please shorten them.`,
    );
  if (answers.length === 0) return say("Answer at least one question first.");
  if (!nameField.value.trim()) {
    nameField.focus();
    return say("Please give your name first.");
  }
  // The time tells a return to an earlier answer from an old reply that is added again.
  const reply = { handoff: code, from: nameField.value, time: Date.now(), answers };
  replyField.value = packed(JSON.stringify({ clarify_reply: 1, packed: true, ...reply }));
  shown.hidden = false;
  keep((old) => ({ ...old, delivered: answers.map(({ id }) => id) }));
  say(`${await deliver(reply)} It covers ${answers.filter(isGiven).length} of ${cards.length}.`);
}

/** @param {object} reply */
function save(reply) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify({ clarify_reply: 1, ...reply }, null, 1)], {
      type: "application/json",
    }),
  );
  const name = `${project} reply from ${nameField.value} ${new Date().toLocaleString("sv").slice(0, 16)}`;
  link.download = `${name.trim().replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  link.click();
  return "Your reply is in your downloads. Send that file back.";
}

async function copy() {
  try {
    await navigator.clipboard.writeText(replyField.value);
    return "Your reply is copied. Paste all of it into a chat or a mail.";
  } catch {
    replyField.select();
    return "Copy all of the text below, and paste it into a chat or a mail.";
  }
}

/** @param {Card} card */
function listenTo(card) {
  /** @type {Answer | undefined} */
  let cleared;
  /** @param {Answer} [answer] What the button can bring back. */
  const offer = (answer) => {
    cleared = answer;
    find(card.clear, "span", HTMLElement).textContent = answer ? "Undo" : "Clear";
  };
  const changed = () => {
    offer();
    grow(card.note);
    keepAnswer(card);
  };
  // A pick and "not mine" rule each other out. A note goes with either.
  card.pass.addEventListener("input", () => {
    for (const choice of card.choices) choice.checked = false;
  });
  for (const choice of card.choices)
    choice.addEventListener("click", () => {
      const before = kept.answers.find(({ id }) => id === card.id);
      choice.checked = !before?.choices.includes(choice.value);
      card.pass.checked = false;
      changed();
    });
  card.section.addEventListener("input", changed);
  card.clear.addEventListener("click", () => {
    const now = answerIn(card);
    fill(card, cleared);
    offer(cleared || !isGiven(now) ? undefined : now);
    keepAnswer(card);
  });
}

showKept();
cards.forEach(listenTo);
window.addEventListener("storage", showKept);
window.addEventListener("focus", showKept);
nameField.addEventListener("input", () => keep((old) => ({ ...old, from: nameField.value })));
find(document, "#save", HTMLButtonElement).addEventListener("click", () => finish(save));
find(document, "#copy", HTMLButtonElement).addEventListener("click", () => finish(copy));
