// Adding, changing and closing panels.

import { batch } from "@preact/signals";

import type { Panel, Recipe, Settings, View } from "./design";
import { freeName } from "./names";
import { activePanel, activeRecipe, change, store } from "./store";

export function changePanel(parts: Partial<Panel>, id = activePanel.value.id): void {
  store.panels.value = store.panels.value.map((each) =>
    each.id === id ? { ...each, ...parts } : each,
  );
}

export function settingsOf(panel: Panel): Settings {
  return { ...store.recipes.value[panel.recipe].settings, ...panel.settings };
}

/** Another view has other values, which the chosen ranges would not fit. */
export function setView(view: View): void {
  change({ view, panels: store.panels.value.map((panel) => ({ ...panel, range: null })) });
}

/** Adds a panel at the end, and gives its id. It shares an open recipe of that name, if any. */
export function addPanel(panel: Panel, recipe: Recipe): number {
  const [panels, recipes] = [store.panels.value, store.recipes.value];
  const id = Math.max(...panels.map((each) => each.id)) + 1;
  const shared = recipes.findIndex(({ name }) => name === recipe.name);
  change({
    panels: [...panels, { ...panel, id, recipe: shared < 0 ? recipes.length : shared }],
    recipes: shared < 0 ? [...recipes, recipe] : recipes,
  });
  return id;
}

/** Puts a copy of the active panel beside it, to be edited apart. */
export function compare(): void {
  const [panel, recipe] = [activePanel.value, activeRecipe.value];
  const all = [...store.recipes.value, ...store.closed.value.map((each) => each.recipe)];
  const name = freeName(
    `${recipe.name}-copy`,
    all.map((each) => each.name),
    "-",
  );
  const copy = { ...recipe, name, settings: settingsOf(panel), fileText: undefined };
  const plain = { ...panel, label: "", settings: {}, isBelow: false, isMistake: false };
  batch(() => (store.active.value = addPanel(plain, copy)));
}

/** Puts a panel among the closed ones, with its recipe. */
export function closePanel(id: number): void {
  const [panels, recipes] = [store.panels.value, store.recipes.value];
  const [panel, kept] = [
    panels.find((each) => each.id === id),
    panels.filter((each) => each.id !== id),
  ];
  if (!panel || kept.length === 0) return;
  const used = [...new Set(kept.map((each) => each.recipe))];
  const recipe = recipes[panel.recipe];
  // A panel that was closed earlier and shared this recipe comes back with its latest text.
  const earlier = store.closed.value.map((each) =>
    each.recipe.name === recipe.name ? { ...each, recipe } : each,
  );
  change({
    panels: kept.map((each) => ({ ...each, recipe: used.indexOf(each.recipe) })),
    recipes: used.map((index) => recipes[index]),
    closed: [...earlier, { panel, recipe }],
    active: store.active.value === id ? kept[0].id : store.active.value,
  });
}

/** Gives the id of the panel that is open again. */
export function reopenPanel(index: number): number {
  const { panel, recipe } = store.closed.value[index];
  return batch(() => {
    store.closed.value = store.closed.value.toSpliced(index, 1);
    return addPanel({ ...panel, isBelow: false }, recipe);
  });
}
