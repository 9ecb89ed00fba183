import type { JSX } from "preact";

import { pointer, reading } from "../model/reading";
import type { Panel } from "../state/design";
import { brief } from "./format";

export function Readout({ panel }: { panel: Panel }): JSX.Element | null {
  if (pointer.value?.id !== panel.id || reading.value?.id !== panel.id) return null;
  const { place, values } = reading.value;
  const parts = [
    // With every digit, since a rounded place would have another value.
    ...Object.entries(place).flatMap(([input, value]) =>
      value === undefined ? [] : [[input, String(value).replaceAll("-", "−")]],
    ),
    ...values.map(({ name, channels }) => [
      name,
      channels.map((value) => brief(value, channels.length > 1 ? 3 : 5)).join(", "),
    ]),
  ];
  return (
    <output class="chip readout" aria-label="Value under the pointer">
      {parts.map(([name, value]) => (
        <span key={name}>
          <i>{name}</i> {value}{" "}
        </span>
      ))}
    </output>
  );
}
