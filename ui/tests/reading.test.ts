import { expect, test } from "vitest";
import { commands } from "../bindings/index";
import { launch } from "./support/app";
import {
  bar,
  button,
  card,
  click,
  dialog,
  fromMenu,
  gone,
  goTo,
  keys,
  main,
  part,
  press,
  see,
  seeNo,
  texts,
  until,
} from "./support/person";
import { question, RETURNS } from "./support/samples";
import { Sandbox } from "./support/sandbox";

test("text from a file stays text", async () => {
  const text = `<img src=x onerror="document.title='run'"> ![pixel](pixel.png) [link](javascript:alert(1)) <script>1</script> **bold**`;
  const asked = question("Q1: <b>Title</b>", text, ["<i>one</i> `x`", "two"]);
  await launch(new Sandbox({ "clarifications.md": asked }), "clarifications.md");
  await see(part("strong", undefined, card("Q1")), "bold");
  await see(card("Q1"), "<img src=x");
  expect(main().querySelector("img, script, a, b, i")).toBeNull();
});

test("a link shows its address first, and only the project's own pictures load", async () => {
  const sandbox = new Sandbox({ "../opened": "" }).copy("looks", "pricing");
  sandbox.write("outside.svg", sandbox.read("pricing/tiers.svg"));
  sandbox.install("xdg-open", 'echo "$1" >> ../opened');
  await launch(sandbox, "pricing");
  await goTo("Q1");
  await expect.poll(() => texts(".no-picture[title*=outside]")).toHaveLength(1);
  await until(part("img", "The three tiers"));
  expect(main().querySelectorAll("img")).toHaveLength(1);
  expect(texts("[data-question=Q1] .link")).toEqual(["current list", "A chart on the web"]);

  await press("current list");
  await see(dialog, "https://example.com/prices?region=all");
  expect(sandbox.read("../opened")).toBe("");
  await press("Open in the browser");
  await expect
    .poll(() => sandbox.read("../opened"))
    .toBe("https://example.com/prices?region=all\n");
  expect(await commands.openLink(`file://${sandbox.path("outside.svg")}`)).toMatchObject({
    error: { code: "refused" },
  });
});

test("a follow-up quotes its parent's answer, and a question's sources are a click away", async () => {
  await launch(new Sandbox().copy("looks", "pricing"), "pricing");
  await see(card("R1.1"), "Raise it — By a tenth, from January");
  await until(button("Q3", card("R1.1")));
  await goTo("Q1");
  await seeNo(main, "Finance Q2");
  await fromMenu("Q1", "Where it comes from");
  await see(card("Q1"), "Merged from Finance Q2, Sales Q7");
});

test("one letter takes the text that was found, and one click sets an unread part aside", async () => {
  const file = "kites/questions.md";
  const unclear = [
    "# Kites",
    "## Question 1\nWhich sail do we stock?",
    "A) Paper\nB) Nylon",
    "[Answer]:",
    "Nylon, unless the school orders paper.",
    "## Question 2: Anything else? (optional)",
    "[Answer]:",
    "## Question 3: Do we sell spare string?\n",
  ];
  const sandbox = new Sandbox({ [file]: unclear.join("\n\n") });
  await launch(sandbox, "kites");
  await see(card("Q1"), "Is it your answer?");
  await see(card("Q2"), "Optional");
  await see(main, "Line 17 of questions.md may be a question");
  await keys("y{Escape}");
  await expect.poll(() => sandbox.read(file)).toContain("]: Nylon, unless");
  await see(main, "Line 15 of questions.md may be a question");
  expect(sandbox.check("kites").ready).toBe(false);
  await press("This is not a question");
  await see(bar, "Send when you are done");

  sandbox.rewrite(file, "# Kites\n", "<<<<<<< HEAD\n# Kites\n=======\n>>>>>>> topic\n");
  await see(part("alert"), "questions.md: line 1");
});

test("a broken file keeps its last good view", async () => {
  const sandbox = Sandbox.withSamples();
  const whole = sandbox.read(RETURNS);
  await launch(sandbox, "warehouse-returns");
  const alert = part("alert");

  sandbox.write(RETURNS, whole.slice(0, whole.length / 2));
  await see(alert, "last good version");
  await see(part("list", "Questions"), "Return window");
  await click(() => alert().querySelector("summary") ?? alert());
  await see(alert, "cut short");

  sandbox.write(RETURNS, whole);
  await gone(alert);
});
