import { Dices } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { seedOf } from "../state/seed";
import { change, notice, store } from "../state/store";
import { IconButton, Slider } from "./widgets";

function setSeed(text: string): void {
  const seed = seedOf(text);
  if (seed !== undefined) change({ seed });
  else notice.value = "A seed is a whole number of up to 64 bits, written in full.";
}

/** It works on the digits, since a JavaScript number holds only 53 bits. */
function SeedBox(): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const text = draft ?? String(store.seed.value);
  return (
    <input
      type="number"
      step="any"
      aria-label="seed, as a number"
      style={{ minWidth: `calc(${Math.min(text.length, 20)}ch + 14px)` }}
      value={text}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onKeyDown={(event) => {
        const step = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
        if (!step) return;
        event.preventDefault();
        setSeed(String(BigInt(seedOf(text) ?? store.seed.value) + step));
        setDraft(null);
      }}
      onChange={({ currentTarget: { value } }) => {
        if (value !== "") setSeed(value);
        setDraft(null);
      }}
    />
  );
}

export function SeedControl(): JSX.Element {
  const take = (seed: number): void => change({ seed: Math.round(seed) });
  return (
    <Slider
      label="seed"
      lead={
        <IconButton
          label="Random seed"
          icon={Dices}
          onClick={() => take(100 + 99_000 * Math.random())}
        />
      }
      box={<SeedBox />}
      value={Number(store.seed.value)}
      travel={[0, 100]}
      limits={[0, 100]}
      onChange={take}
    />
  );
}
