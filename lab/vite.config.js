import { defineConfig } from "vite";

import { follow } from "./server/follow.js";

const followed = process.env.NOISEFIELD_FOLLOW;

export default defineConfig({
  plugins: followed ? [follow(followed)] : [],
  // So that the site works from any folder of any host.
  base: "./",
  // The development server's first scan does not read tsconfig.json.
  optimizeDeps: {
    entries: ["index.html", "src/engine/worker.ts"],
    rolldownOptions: { transform: { jsx: { importSource: "preact" } } },
  },
  worker: { format: "es" },
  server: {
    host: "localhost",
    // Vite's default lets the pages of other local servers read this one.
    cors: false,
    // The npm package lies outside this folder.
    fs: { allow: [".", "../bindings/js/dist"] },
  },
  build: {
    // three.js alone is larger than the usual limit.
    chunkSizeWarningLimit: 1200,
    license: { fileName: "LICENSE-THIRD-PARTY.md" },
  },
});
