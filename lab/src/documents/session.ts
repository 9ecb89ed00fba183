// The design that is open in this tab: it is saved as it changes, and follows other tabs' edits.
// A scene becomes a design of the user's at its first edit.

import { batch, effect, signal, untracked } from "@preact/signals";

import { type Design, VIEWPOINT_PARTS, type Viewpoint, seenFrom } from "../state/design";
import { change, design, notice, opened, store } from "../state/store";
import { buildsOn, isSameWork, keep, keepNew, collectionChanges, unsaved } from "./collection";
import { saveImages, unsavedImages } from "./images";
import * as storage from "./storage";
import type { Saved } from "./storage";

const SAVE_AFTER_MS = 400;

/** `#scene/NAME` or `#design/ID`. It is empty until something is open. */
export const address = signal("");

/** Absent for a scene. */
let saved: Saved | undefined;
/** The design as it was opened or last saved. */
let before = design.peek();

export function addressOf(id: string): string {
  return `#design/${id}`;
}

function viewpointOf(design: Design, parts = VIEWPOINT_PARTS): Partial<Viewpoint> {
  return Object.fromEntries(parts.map((part) => [part, design[part]]));
}

function isEdited(): boolean {
  const now = { ...design.peek(), ...viewpointOf(before) };
  return (Object.keys(now) as (keyof Design)[]).some((part) => now[part] !== before[part]);
}

/** After Back or Forward, the page's entry in the history is no longer this design's. */
function replaceEntry(next: string, state: unknown): void {
  if (location.hash === address.peek()) history.replaceState(state, "", next);
}

function take(next: Saved): void {
  saved = next;
  // Another tab may have deleted them, along with the design.
  void saveImages(next.design.recipes.flatMap(({ images = {} }) => Object.values(images)));
  before = { ...design.peek(), name: next.design.name };
  store.name.value = next.design.name;
  if (addressOf(next.id) === address.peek()) return;
  replaceEntry(addressOf(next.id), null);
  address.value = addressOf(next.id);
  storage.setLastAddress(address.peek());
}

export function save(): void {
  const now = design.peek();
  const moved = VIEWPOINT_PARTS.filter((part) => now[part] !== before[part]);
  if (isEdited()) return take(saved ? keep({ ...saved, design: now }) : keepNew(now));
  if (moved.length === 0) return;
  before = now;
  if (!saved) return replaceEntry(address.peek(), viewpointOf(now));
  const isStored =
    !unsaved.peek().has(saved.id) && storage.writeViewpoint(saved.id, viewpointOf(now, moved));
  if (!isStored) take(keep({ ...saved, design: now }));
}

/** Puts a scene's design or a saved one on screen. The caller has saved what was there. */
export function show(next: Design | Saved): void {
  const shown = "design" in next ? next.design : next;
  saved = "design" in next ? next : undefined;
  before = shown;
  batch(() => {
    change(shown);
    address.value = saved ? addressOf(saved.id) : `#scene/${shown.scene}`;
    opened.value++;
  });
  storage.setLastAddress(address.peek());
}

/** Tries again to store what the browser refused, for when there may be room now. */
export function saveAll(): void {
  save();
  void saveImages(unsavedImages.peek());
  for (const held of unsaved.peek().values()) {
    if (held.id === saved?.id) take(keep({ ...saved, design: design.peek() }));
    else keep(held);
  }
}

/** Takes in what another tab did to the open design, unless that would cost this tab's edits. */
function catchUp(): void {
  collectionChanges.value++;
  if (!saved) return;
  const there = storage.read(saved.id);
  const isHeld = isEdited() || unsaved.peek().has(saved.id);
  if (!there) {
    if (isHeld) return;
    notice.value = `“${store.name.peek()}” was deleted in another tab. Edit it here to keep it.`;
  } else if (!there.design || String(there.revisions) !== String(saved.revisions)) {
    const isSafe =
      there.design &&
      (isSameWork(there.design, design.peek()) || (!isHeld && buildsOn(there, saved)));
    if (!isSafe) return take(keep({ ...saved, design: design.peek() }));
    [saved, before] = [there, seenFrom(there.design, viewpointOf(design.peek()))];
    change(before);
  }
}

export function keepSaving(): void {
  let timer: number | undefined;
  effect(() => {
    void design.value;
    untracked(() => {
      // At once, so that the address is the new design's before anything can leave it.
      if (!saved && isEdited()) save();
      timer ??= setTimeout(() => {
        timer = undefined;
        save();
      }, SAVE_AFTER_MS);
    });
  });
  effect(() => void (document.title = `${store.name.value} · noisefield lab`));
  addEventListener("storage", ({ key }) => storage.holdsDesigns(key) && catchUp());
  // A page in the back-forward cache hears no events.
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("pagehide", save);
  // A phone may end a hidden page without another word.
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    saveAll();
    if (unsaved.peek().size + unsavedImages.peek().size > 0) event.preventDefault();
  });
}
