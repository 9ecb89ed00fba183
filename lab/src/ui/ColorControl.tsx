import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Control } from "../engine/params";
import { valueOf } from "../engine/spec";
import { settingsOf } from "../state/panels";
import { setParam } from "../state/recipes";
import { activePanel } from "../state/store";
import { channelsOf, hexOf } from "../text/colors";
import { declaredName } from "../text/declarations";

/** A picker and a box for a param's red, green and blue. */
export function ColorControl({ parts }: { parts: Control[] }): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const name = declaredName(parts[0].name);
  const hex = hexOf(parts.map((part) => valueOf(part, settingsOf(activePanel.value))));
  const take = (text: string): void =>
    batch(() => channelsOf(text)?.forEach((value, index) => setParam(parts[index].name, value)));
  return (
    <div class="row">
      <span class="name" title={name}>
        <span>{name}</span>
      </span>
      <input
        type="color"
        aria-label={name}
        value={hex}
        onInput={(event) => take(event.currentTarget.value)}
      />
      <input
        class="hex"
        aria-label={`${name}, in hexadecimal`}
        spellcheck={false}
        value={draft ?? hex}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => {
          take(event.currentTarget.value);
          setDraft(null);
        }}
      />
    </div>
  );
}
