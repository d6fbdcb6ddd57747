import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// Builds the package for `npm pack`. The apps in this repository use its source.
export default defineConfig({
  plugins: [react()],
  build: {
    lib: {
      entry: { index: "src/index.ts", figures: "src/figures/index.tsx", style: "src/style.css" },
      formats: ["es"],
    },
    cssCodeSplit: true,
    minify: false,
    rolldownOptions: {
      external: (id, importer) => importer !== undefined && /^[@a-z][^:]/.test(id),
    },
  },
});
