import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import { clamp } from "../state/design";

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  onClick: () => void;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
  /** Whether the label is shown too, where there is room. */
  labelled?: boolean;
}

export function IconButton({
  label,
  icon: Icon,
  pressed,
  labelled,
  ...rest
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon size={15} aria-hidden="true" />
      {labelled && <span class="label">{label}</span>}
    </button>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
  name?: (option: T) => string;
  disabled?: boolean;
}

/** Radio buttons that look like one bar. */
export function Segments<T extends string>({
  label,
  options,
  value,
  onChange,
  name = String,
  disabled,
}: ChoiceProps<T>): JSX.Element {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            disabled={disabled}
            onChange={() => onChange(option)}
          />
          {name(option)}
        </label>
      ))}
    </div>
  );
}

export function Select<T extends string>({
  label,
  options,
  value,
  onChange,
  name = String,
  disabled,
}: ChoiceProps<T>): JSX.Element {
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as T)}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {name(option)}
        </option>
      ))}
    </select>
  );
}

interface NumberProps {
  label: string;
  value: number;
  limits: readonly [number, number];
  onChange: (value: number) => void;
  /** What an arrow key adds. */
  step?: number;
  /** How many significant ones are shown. */
  digits?: number;
}

/** A power of ten that crosses so long a way in 50 to 500 steps. */
export function stepOver(way: number): number {
  return 10 ** Math.floor(Math.log10((way || 1) / 50));
}

/** Takes a number once it is typed in full, and leaves the typing alone until then. */
export function NumberBox({
  label,
  value,
  limits,
  onChange,
  step = 1,
  digits = 5,
}: NumberProps): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      value={draft ?? String(Number.isInteger(value) ? value : Number(value.toPrecision(digits)))}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onKeyDown={(event) => {
        // The attribute `step` would also call every number between two steps invalid.
        const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!sign) return;
        event.preventDefault();
        const from = draft === null ? value : event.currentTarget.valueAsNumber || 0;
        onChange(clamp(Number((from + sign * step).toPrecision(15)), limits));
        setDraft(null);
      }}
      onChange={({ currentTarget: { valueAsNumber } }) => {
        if (Number.isFinite(valueAsNumber)) onChange(clamp(valueAsNumber, limits));
        setDraft(null);
      }}
    />
  );
}

/** A slider over `travel`, and a box that takes any number within `limits`. */
export function Slider({
  travel,
  lead,
  box,
  ...number
}: NumberProps & {
  travel: readonly [number, number];
  /** What stands beside its name. */
  lead?: ComponentChildren;
  /** What replaces the usual box. */
  box?: ComponentChildren;
}): JSX.Element {
  const { label, value, limits, onChange } = number;
  const [low, high] = travel;
  const step = number.step ?? stepOver(high - low);
  return (
    <div class="row">
      <span class="name" title={label}>
        <span>{label}</span>
        {lead}
      </span>
      <input
        type="range"
        aria-label={label}
        min={low}
        max={high}
        step={step}
        value={value}
        style={{ "--filled": `${100 * clamp((value - low) / (high - low), [0, 1])}%` }}
        onInput={(event) => onChange(clamp(event.currentTarget.valueAsNumber, limits))}
      />
      {box ?? <NumberBox {...number} step={step} label={`${label}, as a number`} />}
    </div>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={title.toLowerCase()}
      aria-label={title}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton label="Close" icon={X} onClick={close} />
      </header>
      <div class="content">{children}</div>
    </dialog>
  );
}

/** A canvas of `side` × `side` pixels with y up, whose colours from 0 to 255 `color` gives. */
export function Pixels({
  side,
  color,
  label,
}: {
  side: number;
  color: (index: number) => ArrayLike<number>;
  label?: string;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(side, side);
    image.data.fill(255);
    for (let index = 0; index < side * side; index++) {
      image.data.set(
        color(index),
        4 * ((side - 1 - Math.floor(index / side)) * side + (index % side)),
      );
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  });
  return (
    <canvas
      ref={canvas}
      width={side}
      height={side}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    />
  );
}
