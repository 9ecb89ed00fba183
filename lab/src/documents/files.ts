// What becomes of files that are opened or dropped, and the saving of a recipe as one.

import { batch } from "@preact/signals";
import { functions } from "noisefield";

import { INPUTS, KEYWORDS, NAME } from "../editor/language";
import { fileStem } from "../export/command";
import { tunedRecipe } from "../export/recipe";
import { download } from "../export/save";
import { activeResult, shownSpec } from "../model/builds";
import { type Recipe, designOfFile } from "../state/design";
import { freeName } from "../state/names";
import { changeRecipe, editRecipe } from "../state/recipes";
import { activePanel, activeRecipe, notice, store } from "../state/store";
import { codeOf } from "../text/declarations";
import { baseName, imagesIn, missingImports, withImports } from "../text/files";
import { discardUnusedImages } from "./collection";
import { readFile } from "./read";
import { go, received } from "./router";
import { save } from "./session";

/** Godot's units are pixels, and its noise textures have 512. */
const GODOT_VIEW = { x: 256, y: 256, span: 512 };

/** Texts or pictures' ids, by their files' names. */
type ByFile = Map<string, string>;

/** Those of `pictures` that `text` names, by its paths. A browser tells no file's folder. */
function imagesFor(text: string, pictures: ByFile): Recipe["images"] {
  const found = imagesIn(text).flatMap(({ path }) => {
    const id = pictures.get(baseName(path));
    return id ? [[path, id]] : [];
  });
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

/** Each file becomes a design, unless another of them or the open recipe imports it by name. */
function openRecipes(texts: ByFile, pictures: ByFile): void {
  const imported = new Set<string>();
  const whole = (text: string): string =>
    withImports(text, (path) => (imported.add(baseName(path)), texts.get(baseName(path))));
  const designs = [...texts].map(
    ([name, text]) => [name, designOfFile(name, whole(text), imagesFor(text, pictures))] as const,
  );
  const roots = designs.filter(([name]) => !imported.has(name));
  const wanted = missingImports(activeRecipe.value.text).map(baseName);
  if (roots.length > 0 && roots.every(([name]) => wanted.includes(name))) {
    return editRecipe(whole(activeRecipe.value.text), "edited");
  }
  // Files that import each other in a ring leave no root, and the library names that error.
  for (const [, design] of roots.length > 0 ? roots : designs) go(received(design));
}

function namesFile(text: string, file: string): boolean {
  return imagesIn(text).some(({ path }) => baseName(path) === file);
}

/** A name after the file's that hides nothing. */
function imageName(file: string, text: string): string {
  const words = file.replace(/\.\w+$/, "").match(/[\p{L}\d]+/gu) ?? [];
  const stem = words.slice(0, 4).join("_").toLowerCase();
  const taken = [
    ...(codeOf(text).match(new RegExp(NAME, "gu")) ?? []),
    ...functions().map(({ name }) => name),
    ...[...INPUTS, ...KEYWORDS, "pi"],
  ];
  return freeName(/^\p{L}/u.test(stem) ? stem : "picture", taken, "_");
}

/** Gives a picture to the open recipe, with an `image` line if it has none for it. Gives a message. */
function attachImage(dropped: string, id: string): string | undefined {
  let [{ text }, message] = [activeRecipe.value, undefined as string | undefined];
  const isNamed = namesFile(text, dropped);
  // A recipe's quotes have no escapes.
  const file = isNamed ? dropped : dropped.replace(/["\\\p{C}]/gu, "_");
  if (!namesFile(text, file)) {
    const name = imageName(file, text);
    text = `image ${name} = "${file}"\n${text}`;
    message = `${dropped} is now an image of the recipe. Read it as ${name}(u, v), with u and v from 0 to 1.`;
  }
  const images = { ...activeRecipe.value.images, ...imagesFor(text, new Map([[file, id]])) };
  batch(() => {
    editRecipe(text, "edited");
    changeRecipe({ images });
  });
  return message;
}

export async function openFiles(files: File[]): Promise<void> {
  const [texts, pictures]: ByFile[] = [new Map(), new Map()];
  const messages: (string | undefined)[] = [];
  notice.value = null;
  for (const file of files) {
    try {
      const content = await readFile(file);
      if (content.kind === "recipe") texts.set(file.name, content.text);
      else if (content.kind === "image") pictures.set(file.name, content.id);
      else {
        const design = designOfFile(file.name, content.text);
        go(received({ ...design, camera: GODOT_VIEW, home: GODOT_VIEW }));
        messages.push(...content.warnings.map((warning) => `${file.name}: ${warning}.`));
      }
    } catch (error) {
      messages.push(`${file.name} was not opened: ${(error as Error).message}.`);
    }
  }
  openRecipes(texts, pictures);
  for (const [file, id] of pictures) {
    const isTaken = [...texts.values()].some((text) => namesFile(text, file));
    if (!isTaken) messages.push(attachImage(file, id));
  }
  notice.value = messages.filter(Boolean).join(" ").replaceAll("`", "") || notice.value;
  save();
  if (pictures.size > 0) await discardUnusedImages();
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
