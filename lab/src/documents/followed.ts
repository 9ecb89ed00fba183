// The file of `lab/start FILE`. Only the development server knows its path, and the page can
// neither choose another nor write to it.

import { batch, computed, signal } from "@preact/signals";

import { changeRecipe, editRecipe } from "../state/recipes";
import { activePanel, design, notice, opened, store } from "../state/store";
import { designOfFile } from "./files";
import { LinkError } from "./link";
import { address, addressOf } from "./session";
import { find, keepNew } from "./collection";
import type { Saved } from "./storage";

/** As `server/follow.js` sends it. */
interface Followed {
  /** Of the design that follows it. */
  id: string;
  name: string;
  /** With its imports, or `null` while it cannot be read. */
  text: string | null;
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
  return response?.headers.get("content-type") === "application/json" ? response.json() : null;
}

export async function followedDesign(): Promise<Saved> {
  const latest = await fetchFile();
  if (!latest) throw new LinkError("This lab follows no file. Start it as lab/start FILE.");
  file.value = latest;
  const found = find(latest.id);
  if (found?.design) return found;
  const fresh = designOfFile(latest.name, latest.text ?? "");
  const recipes = fresh.recipes.map((recipe) => ({ ...recipe, fileText: recipe.text }));
  return keepNew({ ...fresh, recipes }, latest.id);
}

/** What was typed in the lab meanwhile is kept as a design of its own. */
function takeText({ name, text }: Followed): void {
  const recipes = store.recipes.peek();
  const following = recipes.findIndex(({ fileText }) => fileText !== undefined);
  const index = following < 0 ? activePanel.peek().recipe : following;
  const recipe = recipes[index];
  if (text === null || text === recipe.fileText) return;
  if (recipe.text !== recipe.fileText && recipe.text !== text) {
    const copy = keepNew(design.peek()).design.name;
    notice.value = `${name} has changed. What you typed here is under Designs, as “${copy}”.`;
  }
  batch(() => {
    editRecipe(text, "edited", index);
    changeRecipe({ fileText: text }, index);
  });
}

export function keepFollowing(): void {
  if (!import.meta.hot) return;
  let queue = Promise.resolve();
  const refresh = (): void => {
    queue = queue.then(async () => {
      file.value = await fetchFile();
      if (followed.value) takeText(followed.value);
    });
  };
  opened.subscribe(refresh);
  import.meta.hot.on("noisefield:file", refresh);
  import.meta.hot.on("vite:ws:connect", refresh);
  import.meta.hot.on("vite:ws:disconnect", () => (file.value = null));
}
