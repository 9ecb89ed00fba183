// A Vite plugin that hands the page one recipe and the files that it names, as they change.

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";

import {
  MOST_IMAGE_BYTES,
  MOST_TEXT_BYTES,
  imagesIn,
  sectionsOf,
  textOf,
  withImports,
} from "../src/text/files.ts";

/** Asking by path sees a file that is replaced by renaming, or that does not exist yet. */
const POLL_MS = 100;
const LOCAL_HOSTS = ["localhost", "127.0.0.1", "::1"];

function stampOf(path) {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return "absent";
  }
}

function bytesOf(path, most) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error("there is no such file");
  // Opening a pipe would wait for its other end.
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > most) throw new Error(`it is larger than ${most >> 20} MiB`);
  return readFileSync(path);
}

const digestOf = (data) => createHash("sha256").update(data).digest("hex");

/** What the files hold now, and the stamp that each had before it was read. */
function snapshotOf(file) {
  const [stamps, problems] = [new Map(), []];
  const read = (name, take) => {
    const path = resolve(dirname(file), name);
    stamps.set(path, stampOf(path));
    try {
      return take(path);
    } catch (error) {
      problems.push(`${name} cannot be read: ${error.code ?? error.message}.`);
    }
  };
  const readText = (name) => read(name, (path) => textOf(bytesOf(path, MOST_TEXT_BYTES)));
  const readImport = (name) =>
    read(name, (path) => {
      const text = textOf(bytesOf(path, MOST_TEXT_BYTES));
      if (sectionsOf(text).length > 1) throw new Error("it has other files written into it");
      return text;
    });

  const own = readText(basename(file));
  // A text with files written into it may be someone else's, and nothing is read for it.
  const isPlain = own !== undefined && sectionsOf(own).length === 1;
  const named = new Set(isPlain ? imagesIn(own).map(({ path }) => path) : []);
  const images = [...named].flatMap((path) => {
    const bytes = read(path, (whole) => bytesOf(whole, MOST_IMAGE_BYTES));
    return bytes ? [{ path, digest: digestOf(bytes), bytes }] : [];
  });
  const told = {
    id: `file-${digestOf(file).slice(0, 12)}`,
    name: basename(file),
    text: isPlain ? withImports(own, readImport) : (own ?? null),
    images: images.map(({ path, digest }) => ({ path, digest })),
    problems,
  };
  return { stamps, images, told };
}

export function follow(file) {
  return {
    name: "noisefield-follow",
    apply: "serve",
    configResolved({ server }) {
      if (!LOCAL_HOSTS.includes(server.host) || server.cors || server.allowedHosts === true) {
        throw new Error(
          "a lab that follows a file serves this machine only: drop --host and --cors",
        );
      }
    },
    configureServer(server) {
      let [snapshot, seen] = [snapshotOf(file), ""];
      const timer = setInterval(() => {
        const [before, now] = [seen, [...snapshot.stamps.keys()].map(stampOf).join()];
        seen = now;
        // An editor may empty a file before it writes it, so a change must have come to rest.
        if (now !== before || now === [...snapshot.stamps.values()].join()) return;
        snapshot = snapshotOf(file);
        server.ws.send("noisefield:file");
      }, POLL_MS);
      server.httpServer.once("close", () => clearInterval(timer));

      // An image goes by its digest, so no request names a path.
      server.middlewares.use("/followed", ({ url }, response) => {
        const image = snapshot.images.find(({ digest }) => url === `/${digest}`);
        if (url !== "/" && !image) return response.writeHead(404).end();
        response.writeHead(200, {
          "content-type": image ? "application/octet-stream" : "application/json",
          "cache-control": "no-store",
          "cross-origin-resource-policy": "same-origin",
          "x-content-type-options": "nosniff",
        });
        response.end(image ? image.bytes : JSON.stringify(snapshot.told));
      });
    },
  };
}
