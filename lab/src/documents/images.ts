// The files of recipes' pictures, by id. They are too large for `localStorage`, so they lie in
// IndexedDB, and a design holds only their ids.

import { signal } from "@preact/signals";

const STORE = "images";

/** All that this tab has used. */
const held = new Map<string, Blob>();
const absent = signal<ReadonlySet<string>>(new Set());

/** Those that the browser refused to store. */
export const unsavedImages = signal<ReadonlySet<string>>(new Set());

let database: Promise<IDBDatabase> | undefined;

function mark(set: typeof absent, id: string, isIn: boolean): void {
  if (set.peek().has(id) === isIn) return;
  set.value = new Set(isIn ? [...set.peek(), id] : [...set.peek()].filter((each) => each !== id));
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("noisefield-lab", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Waits for the whole transaction, since a full disk shows only at its end. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const transaction = (await (database ??= open())).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** False once it was looked for in vain, and true again when it comes. */
export function mayHaveImage(id: string): boolean {
  return !absent.value.has(id);
}

export async function loadImage(id: string): Promise<Blob | undefined> {
  const stored =
    held.get(id) ?? (await transact("readonly", (store) => store.get(id)).catch(() => undefined));
  if (stored instanceof Blob) held.set(id, stored);
  mark(absent, id, !held.has(id));
  return held.get(id);
}

/** Stores those of this tab's pictures that the browser lacks. */
export async function saveImages(ids: Iterable<string>): Promise<void> {
  for (const id of ids) {
    const file = held.get(id);
    if (!file) continue;
    try {
      if (!(await transact("readonly", (store) => store.count(id)))) {
        await transact("readwrite", (store) => store.put(file, id));
      }
      mark(unsavedImages, id, false);
    } catch {
      mark(unsavedImages, id, true);
    }
  }
}

export async function addImage(id: string, file: Blob): Promise<void> {
  held.set(id, file);
  mark(absent, id, false);
  await saveImages([id]);
}

/** Deletes each stored picture whose id is not in `text`. */
export async function keepOnlyImagesIn(text: string): Promise<void> {
  for (const id of unsavedImages.peek()) mark(unsavedImages, id, text.includes(id));
  try {
    for (const id of await transact("readonly", (store) => store.getAllKeys())) {
      if (!text.includes(String(id))) await transact("readwrite", (store) => store.delete(id));
    }
  } catch {
    // A browser that refuses storage has nothing to delete.
  }
}
