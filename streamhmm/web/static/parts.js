// Pieces that several views use.

import { html, svg } from "./dom.js";
import { icon } from "./icons.js";
import { state } from "./state.js";
import { title } from "./words.js";

const OWN_TONES = 5;

const meaningOf = (activity) =>
  Object.hasOwn(state.now.meanings, activity)
    ? state.now.meanings[activity]
    : activity === "unknown"
      ? activity
      : null;

/** The class that colours an activity: by its meaning, since users rename them, or else by its name. */
export function tone(activity) {
  const hash = [...activity].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
  return `is-${meaningOf(activity) ?? `own-${hash % OWN_TONES}`}`;
}

export const badge = (activity) =>
  html("span.badge", { class: tone(activity) }, icon(meaningOf(activity) ?? "own"));

export const card = (heading, ...children) =>
  html("section.card", {}, heading && html("h2", {}, heading), children);

export const button = (selector, onclick, ...children) =>
  html(`button${selector}`, { type: "button", onclick }, children);

export const note = (...text) => html("p.note", {}, text);

/** Links of which one is current: `[text, href, isCurrent]`. */
export const segments = (name, choices) =>
  html(
    "nav.segments",
    { "aria-label": name },
    choices.map(([text, href, isCurrent]) => html("a", { href, "aria-current": isCurrent && "true" }, text)),
  );

/** Bars `[from, to, className]` on a scale from `first` to `last`; one path draws all of a class. */
export function strip(bars, first, last) {
  const thinnest = (last - first) / 700;
  const paths = new Map();
  for (const [from, to, name] of bars) {
    paths.set(
      name,
      `${paths.get(name) ?? ""}M${from - first} 0h${Math.max(to - from, thinnest)}v1H${from - first}z`,
    );
  }
  const attributes = { viewBox: `0 0 ${last - first} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "strip", ...attributes },
    [...paths].map(([name, d]) => svg("path", { class: name, d })),
  );
}

export const glance = ({ runs }) =>
  strip(
    runs.map(([from, to, activity]) => [from, to, tone(activity)]),
    0,
    24 * 60,
  );

/** Marks along an axis: `[fraction, text]`. */
export const axis = (marks) =>
  html(
    "div.axis",
    { "aria-hidden": "true" },
    marks.map(([at, text]) => html("span", { style: { "--at": at } }, text)),
  );

/** Entries `[activity, detail]`. */
export const legend = (entries) =>
  html(
    "ul.legend",
    {},
    entries.map(([activity, detail]) =>
      html("li", { class: tone(activity) }, title(activity), detail && html("span.muted", {}, detail)),
    ),
  );
