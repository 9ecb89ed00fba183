// Reads a design of any format that a release has stored or shared.

import * as v from "valibot";

import { SCENES } from "../gallery/scenes";
import { type Design, FORMAT, readDesign } from "../state/design";
import { freeName } from "../state/names";

export const FORMATS = ["v1", FORMAT];

/** Only what has moved since. `readDesign` checks the rest. */
const v1 = v.looseObject({
  scene: v.string(),
  recipes: v.array(v.looseObject({ name: v.string() })),
  panels: v.array(v.looseObject({ stage: v.unknown() })),
  range: v.unknown(),
});

/** A design had no name and one range for all panels, and two recipes could have one name. */
function fromV1(data: unknown): unknown {
  const { range: ends, ...old } = v.parse(v1, data);
  const range = ends === null ? null : { ends, stage: null, isFitted: false };
  const names: string[] = [];
  for (const { name } of old.recipes) names.push(freeName(name, names, "-"));
  return {
    ...old,
    name: SCENES.find(({ name }) => name === old.scene)?.title ?? old.scene,
    recipes: old.recipes.map((recipe, index) => ({ ...recipe, name: names[index] })),
    panels: old.panels.map((panel) => ({ ...panel, labelledStage: panel.stage, range })),
    closed: [],
    cameraBeforeRepeat: null,
    areaView: null,
    home: null,
  };
}

/** Throws if `data` is not a whole design of that format. */
export function migrated(format: string, data: unknown): Design {
  return readDesign(format === "v1" ? fromV1(data) : data);
}
