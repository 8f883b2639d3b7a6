// Controls whose value is one key of the address.

import type { ComponentChildren, VNode } from "preact";
import { adjust, type Changes, go, linkTo, place } from "../../state/place";

/** Values and what each is called. The empty value is the default. */
export type Choices = readonly (readonly [value: string, title: string])[];

interface ControlProps {
  name: string;
  label: string;
}

export function Choice({ name, label, choices }: ControlProps & { choices: Choices }): VNode {
  const value = place[name] ?? "";
  const listed = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  return (
    <span class="control">
      <span class="muted">{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => go({ [name]: event.currentTarget.value })}
      >
        {listed.map(([each, title]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Switch({ name, label }: ControlProps): VNode {
  return (
    <label class="control">
      <input
        type="checkbox"
        checked={Boolean(place[name])}
        onChange={(event) => go({ [name]: event.currentTarget.checked ? "on" : undefined })}
      />
      {label}
    </label>
  );
}

interface SliderProps extends ControlProps {
  least: number;
  most: number;
  usual: number;
  unit: string;
}

export function Slider({ name, label, least, most, usual, unit }: SliderProps): VNode {
  const value = place[name] ?? usual;
  return (
    <span class="control">
      <span class="muted">{label}</span>
      <input
        type="range"
        aria-label={label}
        min={least}
        max={most}
        value={value}
        onInput={(event) => adjust({ [name]: event.currentTarget.value })}
      />
      <output>
        {value}
        {unit}
      </output>
    </span>
  );
}

export function Search(): VNode {
  return (
    <input
      type="search"
      aria-label="Search"
      placeholder="Search  /"
      value={place.search ?? ""}
      onInput={(event) => adjust({ search: event.currentTarget.value })}
    />
  );
}

interface LinkProps {
  to: Changes;
  /** What to note in the place that is left, for Back to return to. */
  from?: Changes;
  current?: boolean;
  look?: string;
  children: ComponentChildren;
}

/** A real link, which can also be opened in another tab. */
export function Link({ to, from = {}, current, look, children }: LinkProps): VNode {
  function follow(event: MouseEvent): void {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      adjust(from);
      go(to);
    }
  }
  return (
    <a href={linkTo(to)} class={look} aria-current={current ? "page" : undefined} onClick={follow}>
      {children}
    </a>
  );
}
