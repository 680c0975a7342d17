// What the day, month and trends views have in common.

import { html } from "../dom.js";
import { icon } from "../icons.js";
import { segments } from "../parts.js";
import { hour } from "../words.js";

export const QUARTERS = [0, 6, 12, 18].map((at) => [
  at / 24,
  hour(`2000-01-01T${String(at).padStart(2, "0")}:00:00`),
]);

const SCALES = [
  ["Day", "day"],
  ["Month", "month"],
  ["Trends", "trends"],
];

export const frame = (current, ...heading) =>
  html(
    "div.toolbar",
    {},
    html("div.pager", {}, heading),
    segments(
      "Scale",
      SCALES.map(([text, name]) => [text, `#${name}`, name === current]),
    ),
  );

/** A heading between links to its neighbours; one that is false has nothing to show. */
export function pager(heading, unit, earlier, later) {
  const step = (direction, href, name) =>
    html(
      "a.round",
      { href, role: "link", "aria-label": `${name} ${unit}`, "aria-disabled": !href && "true" },
      icon(direction),
    );
  return [step("earlier", earlier, "Previous"), step("later", later, "Next"), html("h1", {}, heading)];
}
