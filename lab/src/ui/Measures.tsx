import type { JSX } from "preact";

import { areOutdated, isMeasuring } from "../model/measures";
import { Histogram } from "./charts/Histogram";
import { Profile } from "./charts/Profile";
import { Spectrum } from "./charts/Spectrum";
import { useStale } from "./stale";

export function Measures(): JSX.Element {
  const isOutdated = useStale(areOutdated.value);
  return (
    <aside
      class="measures"
      aria-label="Measures"
      aria-busy={isMeasuring}
      data-outdated={isOutdated}
    >
      {isOutdated && <span class="chip state">Out of date</span>}
      <Profile />
      <Histogram />
      <Spectrum />
    </aside>
  );
}
