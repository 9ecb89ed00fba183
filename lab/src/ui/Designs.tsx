import { Download, FolderOpen, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { openFiles } from "../documents/files";
import { go } from "../documents/router";
import { address, addressOf, save, saveAll } from "../documents/session";
import { discard, findAll, collectionChanges, unsaved } from "../documents/collection";
import type { Damaged, Saved } from "../documents/storage";
import { download } from "../export/save";
import { FIRST_SCENE, designOf, sceneNamed } from "../gallery/open";
import { store } from "../state/store";
import { Dialog, IconButton } from "./widgets";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Delete({ id, name }: { id: string; name: string }): JSX.Element {
  function remove(): void {
    if (!confirm(`Delete “${name}” for good?`)) return;
    if (address.value === addressOf(id)) go(designOf(sceneNamed(store.scene.value) ?? FIRST_SCENE));
    discard(id);
    saveAll();
  }
  return <IconButton label={`Delete ${name}`} icon={Trash2} onClick={remove} />;
}

function SavedRow(saved: Saved): JSX.Element {
  const { id, design, savedAt } = saved;
  const isCurrent = address.value === addressOf(id);
  const lastLine = design.recipes[0].text.split("\n==> ")[0].trim().split("\n").at(-1);
  return (
    <li>
      <button aria-label={design.name} aria-current={isCurrent} onClick={() => go(saved)}>
        <strong>{design.name}</strong>
        {unsaved.value.has(id) ? (
          <b>Not saved</b>
        ) : (
          <span>{savedAt > 0 && DATES.format(Math.min(savedAt, Date.now()))}</span>
        )}
        <code>{lastLine}</code>
      </button>
      <Delete id={id} name={design.name} />
    </li>
  );
}

function DamagedRow({ id, raw }: Damaged): JSX.Element {
  return (
    <li>
      <p>
        <b>A damaged design.</b> Its data is kept, and its recipe may still be read in there.
      </p>
      <IconButton
        label="Download the damaged data"
        icon={Download}
        onClick={() => download("damaged-design.txt", raw)}
      />
      <Delete id={id} name="the damaged design" />
    </li>
  );
}

export function Designs({ onClose }: { onClose: () => void }): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  useLayoutEffect(save, []);
  void collectionChanges.value;
  const age = (each: Saved | Damaged): number => (each.design ? -each.savedAt : 1);
  const all = findAll().sort((a, b) => age(a) - age(b));
  return (
    <Dialog title="Designs" onClose={onClose}>
      <p>
        {all.length === 0 && "There are none yet. "}A scene becomes a design at its first edit.
        Designs are kept in this browser only, so save a file of one that matters.
      </p>
      {all.length > 0 && (
        <form method="dialog">
          <ul>
            {all.map((each) =>
              each.design ? (
                <SavedRow key={each.id} {...each} />
              ) : (
                <DamagedRow key={each.id} {...each} />
              ),
            )}
          </ul>
        </form>
      )}
      <footer>
        <IconButton
          label="Open a file"
          icon={FolderOpen}
          labelled
          onClick={() => chooser.current?.click()}
        />
        <p>or drop one on the page, with the files that it names.</p>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            void openFiles([...(currentTarget.files ?? [])]);
            currentTarget.closest("dialog")?.close();
          }}
        />
      </footer>
    </Dialog>
  );
}
