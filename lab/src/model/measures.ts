// Keeps the active panel measured, in workers.

import { type ReadonlySignal, type Signal, computed, effect, signal } from "@preact/signals";

import type { Build } from "../engine/build";
import { Abandoned } from "../engine/client";
import type { Profile } from "../engine/probe";
import type { Survey } from "../engine/survey";
import { activePanel, opened, store } from "../state/store";
import { activeResult, asDrawn, shownSpec, unbuilt } from "./builds";
import { isRunning } from "./clock";
import { follow, pause } from "./follow";
import { flatSize, gridOf, pictureSize, placeOf } from "./layout";
import { ask, workers } from "./workers";

/** Between surveys, so that an animation does not keep a core busy. */
const REST_MS = 250;

export const survey = signal<(Survey & { build: Build }) | null>(null);
export const profile = signal<Profile | null>(null);

const subject = computed(() => {
  const [panel, build] = [asDrawn(activePanel.value), activeResult.value?.build];
  if (!build || pictureSize.value.width === 0) return null;
  return { panel, build, spec: shownSpec(panel, build) };
});

const surveyAsked = computed(() => {
  if (!subject.value) return null;
  const { panel, build, spec } = subject.value;
  return { build, spec, grid: gridOf(flatSize(panel), store.camera.value, store.time.value) };
});

const profileAsked = computed(() => {
  if (!subject.value) return null;
  const { panel, spec } = subject.value;
  const [from, to] = store.line.value.map((spot) => placeOf(panel, spot));
  return { spec, from, to, time: store.time.value };
});

const answered = signal(new Map<ReadonlySignal<unknown>, unknown>());

export const isMeasuring = computed(() =>
  [surveyAsked, profileAsked].some((asked) => answered.value.get(asked) !== asked.value),
);

/** Whether the measures are of another recipe or view than the present one. */
export const areOutdated = computed(() => {
  // A running clock is always ahead, and does not count.
  const ignored = ["build", ...(isRunning.value ? ["time"] : [])];
  const keyOf = (question: unknown): string =>
    JSON.stringify(question, (key, value) => (ignored.includes(key) ? undefined : value));
  return (
    activeResult.value?.error !== undefined ||
    unbuilt.value.includes(activePanel.value) ||
    [surveyAsked, profileAsked].some(
      (asked) => keyOf(answered.value.get(asked)) !== keyOf(asked.value),
    )
  );
});

/** A measure that fails is taken off the screen. */
function answer<Question, Answer>(
  asked: ReadonlySignal<Question | null>,
  shown: Signal<Answer | null>,
  work: (question: Question) => Promise<Answer>,
  restMs = 0,
): void {
  follow(asked, async (question) => {
    const settle = (value: Answer | null): void => {
      shown.value = value;
      answered.value = new Map(answered.value).set(asked, question);
    };
    try {
      settle(question && (await work(question)));
    } catch (error) {
      if (!(error instanceof Abandoned)) settle(null);
      throw error;
    }
    if (question && question !== asked.value && restMs > 0) await pause(restMs);
  });
}

export function keepMeasuring(): void {
  const text = computed(() => activeResult.value?.build?.spec.text);
  effect(() => {
    void [text.value, opened.value];
    workers.survey.abandonSlowWork();
    workers.probe.abandonSlowWork();
  });
  answer(
    surveyAsked,
    survey,
    async ({ build, spec, grid }) => ({
      ...(await ask("survey", spec, (engine) => engine.survey(spec, grid))),
      build,
    }),
    REST_MS,
  );
  answer(profileAsked, profile, ({ spec, from, to, time }) =>
    ask("probe", spec, (engine) => engine.profile(spec, [from, to], time)),
  );
}
