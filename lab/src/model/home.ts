import { sceneNamed } from "../gallery/open";
import { threeTiles } from "../state/camera";
import { PLAIN_DESIGN } from "../state/design";
import { change, store } from "../state/store";

/** Goes back to the view that the design's scene opens with. */
export function goHome(): void {
  const { camera, orbit } = { ...PLAIN_DESIGN, ...sceneNamed(store.scene.value)?.start };
  change({ camera: store.repeat.value ? threeTiles(store.tile.value) : camera, orbit });
}
