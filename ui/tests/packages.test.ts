// The two packages as a host gets them: packed, and imported by Vitest with none of our settings.

import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const UI = path.resolve(import.meta.dirname, "..");
const run = promisify(execFile);

test("a host's own tests run on the packed screens and the mock client", async () => {
  // Within `ui`, so that the shared libraries are found above it, as in a host.
  const host = path.join(UI, "dist-host");
  fs.rmSync(host, { recursive: true, force: true });
  fs.mkdirSync(host);
  await run("npm", ["pack", "-w", "bindings", "-w", "react", "--pack-destination", host], {
    cwd: UI,
  });
  for (const name of ["tauri-plugin-clarify-api", "clarify-react"]) {
    const folder = path.join(host, "node_modules", name);
    fs.mkdirSync(folder, { recursive: true });
    await run("tar", ["xzf", `../../${name}-0.1.0.tgz`, "--strip-components=1"], { cwd: folder });
  }
  for (const file of ["example/src/Step.tsx", "example/src/Button.tsx", "tests/host/step.spec.tsx"])
    fs.copyFileSync(path.join(UI, file), path.join(host, path.basename(file)));
  fs.writeFileSync(
    path.join(host, "tsconfig.json"),
    '{ "compilerOptions": { "jsx": "react-jsx" } }',
  );
  fs.writeFileSync(
    path.join(host, "vitest.config.mjs"),
    "export default { test: { environment: 'jsdom' } };",
  );
  const { stdout } = await run("npx", ["vitest", "run", "--root", host], {
    cwd: UI,
    env: { ...process.env, NO_COLOR: "1" },
  });
  expect(stdout).toContain("4 passed");
  fs.rmSync(host, { recursive: true });
}, 180_000);
