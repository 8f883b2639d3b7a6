// Where the user is: the pane, the range, the selection and every option. It lives in the
// address's fragment, so that any place can be bookmarked and Back returns to the one before.

import { signal } from "@preact/signals";

export type Place = Readonly<Record<string, string | undefined>>;
export type Changes = Record<string, string | number | null | undefined>;

/** What can be selected, one at a time. */
export const SUBJECTS = ["event", "call", "zone", "pipeline", "resource"] as const;

/** These follow the user from pane to pane; all others are a pane's own. */
const SHARED = [
  ...SUBJECTS,
  ...["frames", "time", "surface", "zoom", "refresh", "at", "base", "units", "theme"],
];

/** Browsers refuse to rewrite an address at the rate of a drag. */
const WRITE_DELAY_MS = 150;

export const place = signal(readAddress());

let lateWrite: number | undefined;

addEventListener("popstate", () => {
  clearTimeout(lateWrite);
  place.value = readAddress();
});

function readAddress(): Place {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function changed(changes: Changes): Record<string, string> {
  const leaving = "pane" in changes && changes.pane !== place.value.pane;
  const kept = Object.entries(place.value).filter(([key]) => !leaving || SHARED.includes(key));
  const entries = Object.entries({ pane: undefined, ...Object.fromEntries(kept), ...changes });
  return Object.fromEntries(
    entries.map(([key, value]) => [key, String(value ?? "")]).filter(([, value]) => value),
  );
}

/** The address of this place, with changes. A value that is empty removes its key. */
export function linkTo(changes: Changes): string {
  return `#${new URLSearchParams(changed(changes))}`;
}

function rewriteAddress(): void {
  clearTimeout(lateWrite);
  history.replaceState(null, "", linkTo({}));
}

/** Takes a step that Back undoes. */
export function go(changes: Changes): void {
  if (linkTo(changes) !== linkTo({})) {
    rewriteAddress();
    history.pushState(null, "", linkTo(changes));
    place.value = changed(changes);
  }
}

/** Changes the present step: for zooming, typing and the like. */
export function adjust(changes: Changes): void {
  place.value = changed(changes);
  clearTimeout(lateWrite);
  lateWrite = setTimeout(rewriteAddress, WRITE_DELAY_MS);
}
