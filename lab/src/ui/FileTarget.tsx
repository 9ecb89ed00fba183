// Takes files that are dropped anywhere on the page, and the key that saves one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { openFiles, saveFile } from "../documents/files";

export function FileTarget(): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  const [opening, setOpening] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    // Before the editor, which would paste a file into the open recipe.
    const options = { capture: true, signal: stop.signal };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover");
      if (event.type !== "drop") return;
      document.querySelector("dialog")?.close();
      setOpening((count) => count + 1);
      void openFiles([...event.dataTransfer.files]).finally(() => setOpening((count) => count - 1));
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      saveFile();
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, options);
    }
    addEventListener("keydown", onKey, options);
    return () => stop.abort();
  }, []);
  if (!isOver && opening === 0) return null;
  return <div class="drop">{isOver ? "Drop to open" : "Opening…"}</div>;
}
