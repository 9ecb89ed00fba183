// The file of `lab/start FILE`. Only the development server knows its path, and the page can
// neither choose another nor write to it.

import { batch, computed, signal } from "@preact/signals";

import { designOfFile } from "../state/design";
import { changeRecipe, editRecipe } from "../state/recipes";
import { activePanel, design, notice, opened, store } from "../state/store";
import { addImage, loadImage } from "./images";
import { LinkError } from "./link";
import { address, addressOf, save } from "./session";
import { discardUnusedImages, find, keepNew } from "./collection";
import type { Saved } from "./storage";

/** As `plugins/follow.js` sends it. */
interface Followed {
  /** Of the design that follows it. */
  id: string;
  name: string;
  /** With its imports, or `null` while it cannot be read. */
  text: string | null;
  images: { path: string; digest: string }[];
  problems: string[];
}

const file = signal<Followed | null>(null);

/** The file, while its design is open. */
export const followed = computed(() =>
  file.value && address.value === addressOf(file.value.id) ? file.value : null,
);

async function fetchFile(): Promise<Followed | null> {
  if (!import.meta.hot) return null;
  const response = await fetch("/followed").catch(() => null);
  if (response?.headers.get("content-type") !== "application/json") return null;
  const latest: Followed = await response.json();
  for (const { digest } of latest.images) {
    if (await loadImage(digest)) continue;
    // One that is gone has been saved again, and news of that is on its way.
    const image = await fetch(`/followed/${digest}`).catch(() => null);
    if (image?.ok) await addImage(digest, await image.blob());
  }
  return latest;
}

function imagesOf({ images }: Followed): Record<string, string> {
  return Object.fromEntries(images.map(({ path, digest }) => [path, digest]));
}

export async function followedDesign(): Promise<Saved> {
  const latest = await fetchFile();
  if (!latest) throw new LinkError("This lab follows no file. Start it as lab/start FILE.");
  file.value = latest;
  const found = find(latest.id);
  if (found?.design) return found;
  const fresh = designOfFile(latest.name, latest.text ?? "", imagesOf(latest));
  const recipes = fresh.recipes.map((recipe) => ({ ...recipe, fileText: recipe.text }));
  return keepNew({ ...fresh, recipes }, latest.id);
}

/** What was typed in the lab meanwhile is kept as a design of its own. */
function takeFile(latest: Followed): void {
  const { name, text } = latest;
  const recipes = store.recipes.peek();
  const following = recipes.findIndex(({ fileText }) => fileText !== undefined);
  const index = following < 0 ? activePanel.peek().recipe : following;
  const recipe = recipes[index];
  const isNewText = text !== null && text !== recipe.fileText;
  const hasNewImages = latest.images.some(({ path, digest }) => recipe.images?.[path] !== digest);
  if (isNewText && recipe.text !== recipe.fileText && recipe.text !== text) {
    const copy = keepNew(design.peek()).design.name;
    notice.value = `${name} has changed. What you typed here is under Designs, as “${copy}”.`;
  }
  batch(() => {
    if (hasNewImages) changeRecipe({ images: { ...recipe.images, ...imagesOf(latest) } }, index);
    if (!isNewText) return;
    editRecipe(text, "edited", index);
    changeRecipe({ fileText: text }, index);
  });
  if (!hasNewImages) return;
  save();
  void discardUnusedImages();
}

export function keepFollowing(): void {
  if (!import.meta.hot) return;
  let queue = Promise.resolve();
  const refresh = (): void => {
    queue = queue.then(async () => {
      file.value = await fetchFile();
      if (followed.value) takeFile(followed.value);
    });
  };
  opened.subscribe(refresh);
  import.meta.hot.on("noisefield:file", refresh);
  import.meta.hot.on("vite:ws:connect", refresh);
  import.meta.hot.on("vite:ws:disconnect", () => (file.value = null));
}
