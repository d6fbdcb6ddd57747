import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  server: { port: 1420, strictPort: true },
  // Inlined assets are data: URLs, which the CSP forbids.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
