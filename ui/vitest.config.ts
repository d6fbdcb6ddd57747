import { defineConfig, mergeConfig } from "vitest/config";
import page from "./vite.config.ts";

export default mergeConfig(
  page,
  defineConfig({
    test: {
      environment: "jsdom",
      include: ["**/*.test.ts"],
      setupFiles: "tests/support/browser.ts",
      // Each test loads the app anew, so a worker can keep its jsdom and its React.
      isolate: false,
      maxWorkers: 2,
      // These only end a test that has failed.
      testTimeout: 60_000,
      expect: { poll: { timeout: 20_000, interval: 20 } },
    },
  }),
);
