// What is wrong with the active panel's picture, as the lab shows it.

import { computed } from "@preact/signals";
import type { Warning } from "noisefield";

import type { Build } from "../engine/build";
import type { Histogram } from "../engine/statistics";
import { activePanel } from "../state/store";
import { brief, briefRange } from "../ui/format";
import { activeResult } from "./builds";
import { rangeOf } from "./frame";
import { survey } from "./measures";

/** As `inspect` has it: under this standard deviation, as a share of the range, all is one grey. */
const FLAT = 0.01;

function flatWarning(build: Build, { range, maxChannelStd }: Histogram): Warning | undefined {
  const [black, white] = rangeOf(activePanel.value, build);
  const isClipped = range[1] <= black || range[0] >= white;
  if (!isClipped && !(maxChannelStd < FLAT * (white - black))) return undefined;
  const name = build.pictureStage;
  return {
    message:
      `\`${name}\` looks flat: it runs ${briefRange(range)}, but black is ${brief(black, 7)} and ` +
      `white is ${brief(white, 7)}; press Fit the range, or declare the stage's range with \`in\``,
    span: build.stages.find((stage) => stage.name === name)?.span ?? null,
  };
}

/**
 * `inspect` judges flatness by the default range, where the lab may show a fitted or a chosen one.
 * So the lab judges that itself, and keeps only the causes that `inspect` finds.
 */
export const warnings = computed((): Warning[] => {
  const [build, measured] = [activeResult.value?.build, survey.value];
  if (!build) return [];
  const own = [...(build.fallback ? [build.fallback] : []), ...build.warnings];
  if (measured?.build !== build) return own;
  const found = measured.warnings.filter(({ message }) =>
    own.every((each) => each.message !== message),
  );
  if (build.view !== "height") return [...own, ...found];
  const flat = flatWarning(build, measured.histogram);
  const causes = found.filter(
    ({ message }) => !message.includes(flat ? "is flat: it leaves" : "is flat:"),
  );
  // A shape shows its heights whatever the range is.
  const shows = build.spec.shape === "flat" || causes.length < found.length;
  return [...own, ...(causes.length === 0 && flat && shows ? [flat] : causes)];
});
