// Opens what the page's address names: a scene, a design of this browser, or a share link.

import { FIRST_SCENE, designOf, sceneNamed } from "../gallery/open";
import { type Design, seenFrom } from "../state/design";
import { notice } from "../state/store";
import { followedDesign } from "./followed";
import { LinkError, readLink } from "./link";
import { address, save, show } from "./session";
import { find, findAll, isSameWork, keepNew } from "./collection";
import { type Saved, addressBeforeReload, lastAddress } from "./storage";

/** Counts moves, so that a link that is slow to read does not open after a later one. */
let moves = 0;

/** A design from outside gets a place of its own. If it is here untouched, that place serves. */
export function received(design: Design): Saved {
  const same = findAll().find(
    (each): each is Saved =>
      each.design !== undefined && isSameWork(each.design, { ...design, name: each.design.name }),
  );
  return same ? { ...same, design: { ...design, name: same.design.name } } : keepNew(design);
}

/** Throws a `LinkError` if the fragment names nothing that can be opened. */
async function resolve(fragment: string, viewpoint: unknown): Promise<Design | Saved> {
  const [, kind, name] = /^#(scene|design)\/([\w-]*)/.exec(fragment) ?? [];
  if (fragment === "#file") return followedDesign();
  if (kind === undefined) return received(await readLink(fragment));
  if (kind === "scene") {
    const scene = sceneNamed(name);
    if (!scene) throw new LinkError(`This lab has no scene “${name}”.`);
    return seenFrom(designOf(scene), viewpoint);
  }
  const found = find(name);
  if (found?.design) return found;
  throw new LinkError(
    found
      ? "That design is damaged in this browser's storage. Its data is kept, under Designs."
      : "That design was deleted, or is kept in another browser. To send one, use Share.",
  );
}

/** Gives whether it is open now. */
async function tryToOpen(fragment: string, viewpoint: unknown = null): Promise<boolean> {
  const move = ++moves;
  save();
  try {
    const next = await resolve(fragment, viewpoint);
    if (move !== moves) return true;
    save();
    show(next);
    // A link gives way to its design's address, so that a reload keeps the edits made since.
    history.replaceState(viewpoint, "", address.peek());
    return true;
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    notice.value = error.message;
    return false;
  }
}

/** Opens a scene's design or a saved one, as a new entry of the history. */
export function go(next: Design | Saved): void {
  moves++;
  save();
  const from = address.peek();
  // Saving may just have changed it.
  const latest = "design" in next ? find(next.id) : undefined;
  show(latest?.design ? latest : next);
  history[address.peek() === from ? "replaceState" : "pushState"](null, "", address.peek());
}

/** Opens the page's address, or else what was open last, and follows Back and Forward. */
export async function resume(): Promise<void> {
  const [named, last] = [addressBeforeReload() ?? location.hash, lastAddress()];
  const isOpen =
    (named !== "" && (await tryToOpen(named, history.state))) ||
    (last !== undefined && last !== named && (await tryToOpen(last)));
  if (!isOpen) await tryToOpen(`#scene/${FIRST_SCENE.name}`);
  addEventListener("hashchange", async () => {
    notice.value = null;
    if (location.hash !== "" && (await tryToOpen(location.hash, history.state))) return;
    history.replaceState(null, "", address.peek());
  });
}
