// The layout of the browser's storage. A design has one key, and its viewpoint another.

import * as v from "valibot";

import { type Design, FORMAT, type Viewpoint, seenFrom } from "../state/design";
import { migrated } from "./migrate";

const ROOT = `noisefield-lab/${FORMAT}/`;
const [DESIGNS, VIEWPOINTS, LAST] = [`${ROOT}design/`, `${ROOT}viewpoint/`, `${ROOT}last`];
/** Format v1 had a design for each scene and one for `#link`, and named one of those in `#last`. */
const V1_ROOT = "noisefield-lab/v1/";
const V1_LAST = `${V1_ROOT}#last`;

export interface Saved {
  id: string;
  design: Design;
  /** The latest save of each tab whose edits it holds. */
  revisions: string[];
  /** In milliseconds since 1970, or 0 if that is not known. */
  savedAt: number;
}

/** What a design's key holds, if that is no design. It stays as it is until the user deletes it. */
export interface Damaged {
  id: string;
  design?: undefined;
  raw: string;
}

const envelope = v.object({
  design: v.unknown(),
  revisions: v.array(v.string()),
  savedAt: v.number(),
});

/** A browser may refuse storage altogether, and JSON may be cut off. */
function tried<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const get = (key: string): string | undefined =>
  tried(() => localStorage.getItem(key)) ?? undefined;
const set = (key: string, value: string): boolean =>
  tried(() => (localStorage.setItem(key, value), true)) ?? false;
const unset = (key: string): void => tried(() => localStorage.removeItem(key));

/** Each design's key by its id. One of format v1 stays where it is until it is saved again. */
function keysById(): Map<string, string> {
  const keys = tried(() => Object.keys(localStorage).sort()) ?? [];
  const found = new Map(
    keys.filter((key) => key.startsWith(DESIGNS)).map((key) => [key.slice(DESIGNS.length), key]),
  );
  for (const key of keys.filter((key) => key.startsWith(V1_ROOT) && key !== V1_LAST)) {
    let id = `v1-${key.slice(V1_ROOT.length).replace(/[^\w-]/g, "")}`;
    // A tab with the older lab may have written the key again.
    while (found.has(id)) id += "-again";
    found.set(id, key);
  }
  return found;
}

function readKey(id: string, key: string): Saved | Damaged {
  const raw = get(key) ?? "";
  const saved = tried(() => {
    const isOld = key.startsWith(V1_ROOT);
    const data = isOld ? { design: JSON.parse(raw), revisions: [], savedAt: 0 } : JSON.parse(raw);
    const { design, ...rest } = v.parse(envelope, data);
    return { id, ...rest, design: migrated(isOld ? "v1" : FORMAT, design) };
  });
  return saved ? { ...saved, design: seenFrom(saved.design, viewpointOf(id)) } : { id, raw };
}

function viewpointOf(id: string): object | undefined {
  return tried(() => JSON.parse(get(VIEWPOINTS + id) ?? "{}"));
}

export function read(id: string): Saved | Damaged | undefined {
  const key = keysById().get(id);
  return key === undefined ? undefined : readKey(id, key);
}

export function readAll(): (Saved | Damaged)[] {
  return [...keysById()].map(([id, key]) => readKey(id, key));
}

/** Gives whether the browser took it. */
export function write({ id, ...rest }: Saved): boolean {
  const before = keysById().get(id);
  if (!set(DESIGNS + id, JSON.stringify(rest))) return false;
  if (before?.startsWith(V1_ROOT)) unset(before);
  unset(VIEWPOINTS + id);
  return true;
}

/** Leaves the other parts as they are, which another tab may have set. */
export function writeViewpoint(id: string, parts: Partial<Viewpoint>): boolean {
  return set(VIEWPOINTS + id, JSON.stringify({ ...viewpointOf(id), ...parts }));
}

export function remove(id: string): void {
  unset(keysById().get(id) ?? DESIGNS + id);
  unset(VIEWPOINTS + id);
}

/** Whether a key of the `storage` event may hold a design. `null` stands for all keys. */
export function holdsDesigns(key: string | null): boolean {
  return key === null || key.startsWith(DESIGNS) || key.startsWith(V1_ROOT);
}

/** The address that was opened last, in any tab. */
export function lastAddress(): string | undefined {
  const slot = get(V1_LAST);
  const id = [...keysById()].find(([, key]) => key === V1_ROOT + slot)?.[0];
  return get(LAST) ?? (id ? `#design/${id}` : slot && `#scene/${slot}`);
}

export function setLastAddress(address: string): void {
  set(LAST, address);
  tried(() => sessionStorage.setItem(LAST, address));
}

/** A reload that overtakes a scene's first edit still has the scene's address. This is the right one. */
export function addressBeforeReload(): string | undefined {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReload = entry?.type === "reload" && location.hash.startsWith("#scene/");
  return (isReload && tried(() => sessionStorage.getItem(LAST))) || undefined;
}
