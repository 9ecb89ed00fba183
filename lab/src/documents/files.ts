// Recipes as files: opened, dropped and saved.

import { fileStem } from "../export/command";
import { tunedRecipe } from "../export/recipe";
import { download } from "../export/save";
import { activeResult, shownSpec } from "../model/builds";
import { type Design, LONGEST_NAME, PLAIN_DESIGN } from "../state/design";
import { editRecipe } from "../state/recipes";
import { activePanel, activeRecipe, notice, store } from "../state/store";
import { MOST_TEXT_BYTES, baseName, missingImports, textOf, withImports } from "../text/files";
import { go, received } from "./router";

export function designOfFile(file: string, text: string): Design {
  const name = file.replace(/\.noise$/i, "").slice(0, LONGEST_NAME);
  return { ...PLAIN_DESIGN, name, recipes: [{ name, text, settings: {} }] };
}

/** Each file becomes a design, unless another of them or the open recipe imports it by name. */
function openRecipes(texts: Map<string, string>): void {
  const imported = new Set<string>();
  const whole = (text: string): string =>
    withImports(text, (path) => (imported.add(baseName(path)), texts.get(baseName(path))));
  const designs = [...texts].map(
    ([name, text]) => [name, designOfFile(name, whole(text))] as const,
  );
  const roots = designs.filter(([name]) => !imported.has(name));
  const wanted = missingImports(activeRecipe.value.text).map(baseName);
  if (roots.length > 0 && roots.every(([name]) => wanted.includes(name))) {
    return editRecipe(whole(activeRecipe.value.text), "edited");
  }
  // Files that import each other in a ring leave no root, and the library names that error.
  for (const [, design] of roots.length > 0 ? roots : designs) go(received(design));
}

export async function openFiles(files: File[]): Promise<void> {
  const [texts, refusals] = [new Map<string, string>(), [] as string[]];
  for (const file of files) {
    try {
      const bytes = await file.slice(0, MOST_TEXT_BYTES + 1).arrayBuffer();
      texts.set(file.name, textOf(new Uint8Array(bytes)));
    } catch (error) {
      refusals.push(`${file.name} was not opened: ${(error as Error).message}.`);
    }
  }
  notice.value = refusals.join(" ") || null;
  openRecipes(texts);
}

/** The active recipe as it stands, with the sliders' values as its defaults if it compiles. */
export function saveFile(): void {
  const [{ text, name }, build] = [activeRecipe.value, activeResult.value?.build];
  const isOnly = store.recipes.value.length === 1;
  download(
    `${fileStem(isOnly ? store.name.value : name)}.noise`,
    build?.spec.text === text ? tunedRecipe(build, shownSpec(activePanel.value, build)) : text,
  );
}
