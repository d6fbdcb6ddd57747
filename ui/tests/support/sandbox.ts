// A scratch folder with its own data folder, and the real programs within it.

import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Check, Document, Question } from "tauri-plugin-clarify-api";
import { expect, onTestFinished } from "vitest";

export const REPOSITORY = path.resolve(import.meta.dirname, "../../..");
export const DAY = 24 * 60 * 60;

export function program(name: string): string {
  const built = path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug", name);
  if (!fs.existsSync(built)) throw new Error(`${name} is not built; run \`make test\``);
  return built;
}

/** The command of the scripted agent. */
export function agent(): string {
  return `"${program("examples/stand-in")}"`;
}

export class Sandbox {
  user = "Dana";
  private root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "clarify-")));

  /** The files are as if written a while ago, so that nothing waits for them to settle. */
  constructor(files: Record<string, string> = {}) {
    fs.mkdirSync(this.path(""));
    for (const [name, text] of Object.entries(files)) this.write(name, text, 60);
    onTestFinished(() => fs.rmSync(this.root, { recursive: true }));
  }

  static withSamples(files: Record<string, string> = {}): Sandbox {
    return new Sandbox(files).copy("projects", "");
  }

  copy(fixture: string, to: string): this {
    const from = path.join(REPOSITORY, "fixtures", fixture);
    for (const name of fs.readdirSync(from, { recursive: true, encoding: "utf8" })) {
      const file = path.join(from, name);
      if (fs.statSync(file).isFile()) this.write(path.join(to, name), fs.readFileSync(file), 60);
    }
    return this;
  }

  path(name: string): string {
    return path.resolve(this.root, "Projects", name);
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** Writes in place, as an agent's tools do. `age` is in seconds. */
  write(name: string, content: string | Buffer, age = 0): void {
    const [file, time] = [this.path(name), Date.now() / 1000 - age];
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    if (age > 0) fs.utimesSync(file, time, time);
  }

  rewrite(name: string, old: string, now: string): void {
    expect(this.read(name)).toContain(old);
    this.write(name, this.read(name).replace(old, now));
  }

  setMode(name: string, mode: number): void {
    fs.chmodSync(this.path(name), mode);
  }

  setAgent(command: string): void {
    this.write("../data/settings.json", JSON.stringify({ version: 1, agent_command: command }));
  }

  /** A program that stands in for the system's own. */
  install(name: string, script: string): void {
    this.write(`../bin/${name}`, `#!/bin/sh\n${script}\n`);
    this.setMode(`../bin/${name}`, 0o755);
  }

  /** The text of all journals. */
  journals(): string {
    const folder = this.path("../data/journals");
    const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
    const own = names.filter((name) => name.endsWith(".jsonl"));
    return own.map((name) => this.read(path.join(folder, name))).join("");
  }

  private get options() {
    const own = { CLARIFY_DATA_DIR: this.path("../data"), CLARIFY_USER: this.user };
    const PATH = `${this.path("../bin")}:${process.env.PATH}`;
    // The tests play the person, also where an agent runs them.
    const unmarked = Object.entries(process.env).filter(
      ([name]) => !/AGENT|CLAUDE|CODEX|COPILOT|GEMINI|OPENCODE/.test(name),
    );
    return { cwd: this.path(""), env: { ...Object.fromEntries(unmarked), ...own, PATH } };
  }

  /** The program ends with the test. */
  start(name: string, words: string[]): ChildProcessWithoutNullStreams {
    const child = spawn(program(name), words, this.options);
    const ended = new Promise<void>((resolve) => child.on("exit", () => resolve()));
    onTestFinished(() => (child.kill("SIGKILL") ? ended : undefined));
    return child;
  }

  /** What `clarify` prints. Only `check` may fail. */
  clarify<T>(...words: string[]): T {
    const { status, stdout } = spawnSync(program("clarify"), [...words, "--json"], this.options);
    if (words[0] !== "check") expect(status, String(stdout)).toBe(0);
    return JSON.parse(String(stdout));
  }

  /** Sending counts only where the words say `--sent`. */
  check(...words: string[]): Check {
    return this.clarify("check", ...words, ...(words.includes("--sent") ? [] : ["--allow-unsent"]));
  }

  blockers(...words: string[]): string[] {
    return this.check(...words).blockers.map(({ code }) => code);
  }

  /** Parents first. */
  questions(file: string): Question[] {
    const family = (each: Question): Question[] => [each, ...each.refinements.flatMap(family)];
    const { sections } = this.clarify<Document>("show", file);
    return sections.flatMap(({ questions }) => questions.flatMap(family));
  }

  question(file: string, id: string): Question {
    const found = this.questions(file).find((question) => question.id === id);
    if (!found) throw new Error(`${file} has no ${id}`);
    return found;
  }
}
