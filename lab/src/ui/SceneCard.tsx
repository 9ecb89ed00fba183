import { computed } from "@preact/signals";
import { RotateCcw, Save } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { saveFile } from "../documents/files";
import { followed } from "../documents/followed";
import { go } from "../documents/router";
import { address } from "../documents/session";
import { ownName } from "../documents/collection";
import { designOf, sceneNamed, showMistake } from "../gallery/open";
import type { Scene } from "../gallery/scenes";
import { LONGEST_NAME, MOST_PANELS } from "../state/design";
import { notice, store } from "../state/store";
import { IconButton } from "./widgets";

const scene = computed(() => sceneNamed(store.scene.value));

function Name(): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      class="title"
      aria-label="Name of the design"
      title="Rename"
      maxLength={LONGEST_NAME}
      spellcheck={false}
      value={draft ?? store.name.value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={({ currentTarget: { value } }) => {
        if (value.trim()) store.name.value = ownName(value, address.value.split("#design/")[1]);
        setDraft(null);
      }}
    />
  );
}

function reset(from: Scene): void {
  const wasEdited = address.value.startsWith("#design/");
  const name = store.name.value;
  go(designOf(from));
  if (wasEdited) notice.value = `Your edits stay under Designs, as “${name}”.`;
}

function Following(): JSX.Element | null {
  if (!followed.value) return null;
  const { name, problems } = followed.value;
  return (
    <div role="status" aria-label="File">
      <p>Following {name}. What you type here is not written to it.</p>
      {problems.length > 0 && <p class="note warning">{problems.join("\n")}</p>}
    </div>
  );
}

function MistakeSwitch({ from }: { from: Scene }): JSX.Element {
  const panels = store.panels.value;
  const isShown = panels.some((panel) => panel.isMistake);
  return (
    <label>
      <input
        type="checkbox"
        role="switch"
        checked={isShown}
        disabled={panels.length === (isShown ? 1 : MOST_PANELS)}
        onChange={() => showMistake(from, !isShown)}
      />
      Show the usual mistake
    </label>
  );
}

export function SceneCard(): JSX.Element {
  const from = scene.value;
  return (
    <section class="scene" aria-label="Scene">
      <header>
        <Name />
        <IconButton label="Save as a file" icon={Save} onClick={saveFile} />
        {from && (
          <IconButton label="Reset the scene" icon={RotateCcw} onClick={() => reset(from)} />
        )}
      </header>
      {from && <p>{from.text}</p>}
      <Following />
      {from?.mistake && <MistakeSwitch from={from} />}
    </section>
  );
}
