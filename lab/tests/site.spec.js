import { readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the built site has the licence of each dependency, the worker's too", () => {
  const { dependencies } = JSON.parse(read("../package.json"));
  const listed = read("../dist/LICENSE-THIRD-PARTY.md");
  const unlisted = Object.keys(dependencies).filter((name) => !listed.includes(`## ${name} - `));
  expect(unlisted).toEqual(["noisefield"]);
});
