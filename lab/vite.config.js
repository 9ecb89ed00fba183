import { defineConfig } from "vite";

import { follow } from "./plugins/follow.js";
import { workerLicenses } from "./plugins/licenses.js";

const LICENSE_FILE = "LICENSE-THIRD-PARTY.md";

const followed = process.env.NOISEFIELD_FOLLOW;
const licenses = workerLicenses(LICENSE_FILE);

export default defineConfig({
  plugins: [licenses.append, followed && follow(followed)],
  // So that the site works from any folder of any host.
  base: "./",
  // The development server's first scan does not read tsconfig.json.
  optimizeDeps: {
    entries: ["index.html", "src/engine/worker.ts"],
    rolldownOptions: { transform: { jsx: { importSource: "preact" } } },
  },
  worker: { format: "es", plugins: () => [licenses.collect] },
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
    license: { fileName: LICENSE_FILE },
  },
});
