// From a scene's description to a design.

import { presets } from "noisefield";

import { type Design, PLAIN_DESIGN, PLAIN_PANEL, type Panel, type Recipe } from "../state/design";
import { addPanel, closePanel, reopenPanel } from "../state/panels";
import { store } from "../state/store";
import { SCENES, type Scene, type ScenePanel } from "./scenes";

export const FIRST_SCENE = SCENES[0];

// A preset draws a flat picture by itself. These leave the drawing, or the layout, to the lab.
const OWN_RECIPES = import.meta.glob<string>("./recipes/*.noise", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The presets that no scene shows, each as a scene of one panel. */
export function presetScenes(): Scene[] {
  const shown = new Set(
    SCENES.flatMap(({ name, panels }) => [name, ...panels.map((each) => each.recipe)]),
  );
  return presets()
    .filter(({ name }) => !shown.has(name))
    .map(({ name, summary }) => ({
      name,
      title: name,
      text: summary,
      panels: [{ recipe: name }],
    }));
}

/** A link may name a scene that this lab lacks, and a design from a file names none. */
export function sceneNamed(name: string): Scene | undefined {
  return [...SCENES, ...presetScenes()].find((scene) => scene.name === name);
}

function panelOf(panel: ScenePanel, id: number, recipe: number): Panel {
  return { ...PLAIN_PANEL, labelledStage: panel.stage ?? null, ...panel, id, recipe };
}

function recipeNamed(name: string): Recipe {
  const text =
    OWN_RECIPES[`./recipes/${name}.noise`] ?? presets().find((each) => each.name === name)?.recipe;
  return { name, text, settings: {} };
}

export function designOf(scene: Scene): Design {
  const names = [...new Set(scene.panels.map((panel) => panel.recipe))];
  return {
    ...PLAIN_DESIGN,
    name: scene.title,
    scene: scene.name,
    recipes: names.map(recipeNamed),
    panels: scene.panels.map((panel, id) => panelOf(panel, id, names.indexOf(panel.recipe))),
    playing: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    ...scene.start,
  };
}

/** Shows or hides the scene's mistake. It shares the cure's recipe where it can, edits and all. */
export function showMistake({ mistake }: Scene, isShown: boolean): void {
  const shown = store.panels.value.find((panel) => panel.isMistake);
  if (shown) closePanel(shown.id);
  if (!mistake || !isShown) return;
  const closed = store.closed.value.findLastIndex(({ panel }) => panel.isMistake);
  if (closed >= 0) reopenPanel(closed);
  else addPanel({ ...panelOf(mistake, 0, 0), isMistake: true }, recipeNamed(mistake.recipe));
}
