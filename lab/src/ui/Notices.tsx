// Messages that stay in sight, wherever the page is scrolled.

import { RefreshCw, X } from "lucide-preact";
import type { JSX } from "preact";

import { saveAll } from "../documents/session";
import { unsaved } from "../documents/collection";
import { unsavedImages } from "../documents/images";
import { activeResult } from "../model/builds";
import { notice } from "../state/store";
import { useStale } from "./stale";
import { IconButton } from "./widgets";

function Unsaved(): JSX.Element | null {
  const names = [...unsaved.value.values()].map(({ design }) => `“${design.name}”`);
  const pictures = unsavedImages.value.size;
  if (pictures > 0) names.push(pictures > 1 ? `${pictures} pictures` : "a picture");
  if (names.length === 0) return null;
  return (
    <div class="notice severe" role="alert">
      <span>
        Not saved: {names.join(", ")}. This browser's storage is full or turned off, so the edits
        end with this tab. Save a file, use Share, or delete other designs.
      </span>
      <IconButton label="Try again" icon={RefreshCw} onClick={saveAll} />
    </div>
  );
}

/** For a phone, where the line at fault may lie below the screen or behind the keyboard. */
function ErrorBar(): JSX.Element | null {
  const error = activeResult.value?.error;
  if (!useStale(error !== undefined) || !error) return null;
  const reveal = (): void =>
    (document.querySelector(".editor .error") ?? document.querySelector(".editor"))?.scrollIntoView(
      {
        block: "center",
      },
    );
  return (
    <button type="button" class="error-bar" onClick={reveal}>
      {[error.message, error.help].filter(Boolean).join(": ").replaceAll("`", "")}
    </button>
  );
}

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      <Unsaved />
      {notice.value !== null && (
        <div class="notice" role="alert">
          <span>{notice.value}</span>
          <IconButton label="Dismiss" icon={X} onClick={() => (notice.value = null)} />
        </div>
      )}
      <ErrorBar />
    </div>
  );
}
