import type { JSX } from "preact";

import { go } from "../documents/router";
import { designOf, presetScenes } from "../gallery/open";
import { SCENES, type Scene } from "../gallery/scenes";
import { store } from "../state/store";
import { Dialog } from "./widgets";

const PICTURES = import.meta.glob<string>("../gallery/pictures/*.jpg", {
  import: "default",
  eager: true,
});

function Cards({ scenes }: { scenes: Scene[] }): JSX.Element {
  return (
    // A dialog's form closes it, which gives the focus back to the button that opened it.
    <form class="cards" method="dialog">
      {scenes.map((scene) => (
        <button
          key={scene.name}
          aria-label={scene.title}
          aria-current={scene.name === store.scene.value}
          onClick={() => go(designOf(scene))}
        >
          <img src={PICTURES[`../gallery/pictures/${scene.name}.jpg`]} alt="" />
          <strong>{scene.title}</strong>
          <span>{scene.text}</span>
        </button>
      ))}
    </form>
  );
}

export function Gallery({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Gallery" onClose={onClose}>
      <Cards scenes={SCENES} />
      <h3>More presets</h3>
      <Cards scenes={presetScenes()} />
    </Dialog>
  );
}
