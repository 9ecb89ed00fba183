// All of the user's designs. Saving never overwrites what this tab has not seen, and what the
// browser refuses stays in memory.

import { signal } from "@preact/signals";

import { type Design, VIEWPOINT_PARTS } from "../state/design";
import { freeName } from "../state/names";
import { notice } from "../state/store";
import { keepOnlyImagesIn } from "./images";
import * as storage from "./storage";
import type { Damaged, Saved } from "./storage";

const TAB = newId();
const MOST_REVISIONS = 20;

let saves = 0;

/** The designs that the browser refused, each with the revisions of the version that it came from. */
export const unsaved = signal(new Map<string, Saved>());

/** Counts changes of the collection, in any tab. */
export const collectionChanges = signal(0);

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

export function find(id: string): Saved | Damaged | undefined {
  return unsaved.peek().get(id) ?? storage.read(id);
}

export function findAll(): (Saved | Damaged)[] {
  const held = unsaved.peek();
  return [...held.values(), ...storage.readAll().filter(({ id }) => !held.has(id))];
}

/** A name that no design has but the one with this id. */
export function ownName(wanted: string, id?: string): string {
  const others = findAll().flatMap((each) => (each.id === id ? [] : (each.design?.name ?? [])));
  return freeName(wanted.trim() || "Untitled", others);
}

/** Whether two designs differ in nothing but their viewpoints. */
export function isSameWork(a: Design, b: Design): boolean {
  const noViewpoint = Object.fromEntries(VIEWPOINT_PARTS.map((part) => [part, undefined]));
  const inOrder = (_: string, value: unknown): unknown =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.entries(value)
          .filter(([, part]) => part !== undefined)
          .sort(([a], [b]) => (a < b ? -1 : 1))
      : value;
  const [first, second] = [a, b].map((each) =>
    JSON.stringify({ ...each, ...noViewpoint }, inOrder),
  );
  return first === second;
}

/** Whether `later` was made from all that this tab saved into `own`. */
export function buildsOn(later: Saved, own: Saved): boolean {
  return own.revisions.every(
    (revision) => !revision.startsWith(TAB) || later.revisions.includes(revision),
  );
}

function setUnsaved(id: string, saved?: Saved): void {
  const held = new Map(unsaved.peek());
  if (saved) held.set(id, saved);
  else held.delete(id);
  unsaved.value = held;
  collectionChanges.value = collectionChanges.peek() + 1;
}

/** Saves a design over the version with its revisions. If another lies there, it becomes a copy. */
export function keep(wanted: Omit<Saved, "savedAt">): Saved {
  const there = storage.read(wanted.id);
  if (there?.design && String(there.revisions) !== String(wanted.revisions)) {
    if (!isSameWork(there.design, wanted.design)) {
      return keepAside(wanted, "was changed in another tab at the same time");
    }
    setUnsaved(wanted.id);
    return { ...there, design: wanted.design };
  }
  if (there && !there.design) return keepAside(wanted, "is damaged in this browser's storage");

  const others = wanted.revisions
    .filter((revision) => !revision.startsWith(TAB))
    .slice(-MOST_REVISIONS);
  const held = { ...wanted, savedAt: Date.now() };
  const saved = { ...held, revisions: [...others, `${TAB}.${++saves}`] };
  const isStored = storage.write(saved);
  setUnsaved(wanted.id, isStored ? undefined : held);
  return isStored ? saved : held;
}

export function keepNew(design: Design, id = newId()): Saved {
  return keep({ id, revisions: [], design: { ...design, name: ownName(design.name) } });
}

function keepAside({ id, design }: Omit<Saved, "savedAt">, why: string): Saved {
  setUnsaved(id);
  const copy = keepNew(design);
  notice.value = `“${design.name}” ${why}, so this tab's version goes on as “${copy.design.name}”. Both are under Designs.`;
  return copy;
}

/** By the designs' text, so that a damaged one keeps its pictures too. */
export function discardUnusedImages(): Promise<void> {
  return keepOnlyImagesIn(JSON.stringify(findAll()));
}

export function discard(id: string): void {
  storage.remove(id);
  setUnsaved(id);
  void discardUnusedImages();
}
