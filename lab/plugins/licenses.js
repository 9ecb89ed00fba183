// Vite lists the licences of the page's bundle only. This adds those that only the worker has.

import { appendFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Gives a plugin for the worker's build, and one for the page's, which writes `fileName`. */
export function workerLicenses(fileName) {
  const folders = new Set();
  const collect = {
    name: "noisefield-collect-licenses",
    generateBundle() {
      for (const id of this.getModuleIds()) {
        const folder = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0];
        if (folder) folders.add(folder);
      }
    },
  };
  const append = {
    name: "noisefield-append-licenses",
    writeBundle({ dir }) {
      const list = join(dir, fileName);
      for (const folder of [...folders].sort()) {
        const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
        const heading = `## ${name} - ${version} (${license})`;
        if (readFileSync(list, "utf8").includes(heading)) continue;
        const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
        appendFileSync(
          list,
          `\n${heading}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`,
        );
      }
    },
  };
  return { collect, append };
}
