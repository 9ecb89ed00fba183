// Edits of a recipe's text and sliders, and what an edit makes void.

import { batch } from "@preact/signals";

import { declaredName, defaultsIn, rangesIn } from "../text/declarations";
import type { Recipe, Settings } from "./design";
import { changePanel } from "./panels";
import { activePanel, activeRecipe, opened, store } from "./store";

/** For each text that an edit took slider values from, how to put them back. */
const sliderUndos = new Map<string, () => void>();
opened.subscribe(() => sliderUndos.clear());

export function changeRecipe(parts: Partial<Recipe>, index = activePanel.value.recipe): void {
  store.recipes.value = store.recipes.value.with(index, {
    ...store.recipes.value[index],
    ...parts,
  });
}

function without(settings: Settings, isVoid: (name: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !isVoid(name)));
}

/** Sets a param for all panels of the recipe, unless this one has a value of its own. */
export function setParam(name: string, value: Settings[string]): void {
  const own = activePanel.value.settings;
  if (Object.hasOwn(own, name)) changePanel({ settings: { ...own, [name]: value } });
  else changeRecipe({ settings: { ...activeRecipe.value.settings, [name]: value } });
}

/**
 * Gives a recipe another text. A default that was retyped takes over from its slider, and a
 * recipe that was replaced whole starts with no slider or range of the old one.
 */
export function editRecipe(
  text: string,
  how: "edited" | "replaced" | "undone",
  index = activePanel.value.recipe,
): void {
  const before = store.recipes.value[index];
  if (text === before.text) return;
  const panels = store.panels.value.filter((panel) => panel.recipe === index);
  const [was, now] = [before.text, text].map(defaultsIn);
  const isGone = (name: string): boolean => how === "replaced" || !now.has(declaredName(name));
  const isRetyped = (name: string): boolean =>
    isGone(name) || was.get(declaredName(name)) !== now.get(declaredName(name));
  const keepsRange = how !== "replaced" && rangesIn(text) === rangesIn(before.text);

  if ([before, ...panels].some(({ settings }) => Object.keys(settings).some(isRetyped))) {
    sliderUndos.set(`${before.name} ${before.text}`, () => {
      changeRecipe({ settings: before.settings });
      for (const { id, settings } of panels) changePanel({ settings }, id);
    });
  }
  batch(() => {
    changeRecipe({ text, settings: without(before.settings, isRetyped) }, index);
    for (const { id, settings, range } of panels) {
      // Another panel's own value is what it is there to show.
      const isVoid = id === activePanel.value.id ? isRetyped : isGone;
      const kept = keepsRange && !range?.isFitted ? range : null;
      changePanel({ settings: without(settings, isVoid), range: kept }, id);
    }
    if (how === "undone") sliderUndos.get(`${before.name} ${text}`)?.();
  });
}
