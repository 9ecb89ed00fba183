import { defineConfig } from "vite";

export default defineConfig({
  // So that the site works from any folder of any host.
  base: "./",
  // The development server's first scan does not read tsconfig.json.
  optimizeDeps: {
    entries: ["index.html", "src/engine/worker.ts"],
    rolldownOptions: { transform: { jsx: { importSource: "preact" } } },
  },
  worker: { format: "es" },
  // The npm package lies outside this folder.
  server: { fs: { allow: [".", "../bindings/js/dist"] } },
  build: {
    // three.js alone is larger than the usual limit.
    chunkSizeWarningLimit: 1200,
    license: { fileName: "LICENSE-THIRD-PARTY.md" },
  },
});
