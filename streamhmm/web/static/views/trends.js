// Slow change: a bar for each day, and a line for the average of the week that ends there.

import { html, svg } from "../dom.js";
import { icon } from "../icons.js";
import { card, note, segments } from "../parts.js";
import { duration, shortDate } from "../words.js";
import { frame } from "./days-frame.js";

export const tab = "Days";
export const keepsMs = () => 300000;
export const source = (days = "30") => `trends/${days}`;

const hours = (value) => duration(value * 3600);
const count = (value) => String(Math.round(value * 10) / 10);
const MEASURES = {
  sleep: { name: "Sleep", meaning: "sleeping", words: hours, per: "a night", unit: " h" },
  bathroom: {
    name: "Bathroom at night",
    meaning: "toileting",
    words: count,
    per: "visits a night",
    unit: "",
  },
  wakings: { name: "Up in the night", meaning: "toileting", words: count, per: "times a night", unit: "" },
  meals: { name: "Meals", meaning: "cooking", words: count, per: "a day", unit: "" },
  out: { name: "Time out", meaning: "away", words: hours, per: "a day", unit: " h" },
};
const RANGES = [
  ["30 days", "30"],
  ["90 days", "90"],
  ["A year", "365"],
];
const WEEK = 7;

export function draw({ dates, measures }, days = "30") {
  const charts = Object.entries(measures).map(([key, values]) => trend(MEASURES[key], values, dates));
  return [
    frame(
      "trends",
      segments(
        "Range",
        RANGES.map(([text, range]) => [text, `#trends/${range}`, range === days]),
      ),
    ),
    charts.length
      ? html("div.columns.even", {}, charts)
      : card(null, note("These sensors show no sleep, meals or outings.")),
    note(
      "Each bar is a day, and the line is the average of the week up to it. Days that the sensors partly missed are left out.",
    ),
  ];
}

function mean(values) {
  const known = values.filter((value) => value !== null);
  return known.length ? known.reduce((sum, value) => sum + value) / known.length : null;
}

function trend({ name, meaning, words, per, unit }, values, dates) {
  const [lately, before] = [mean(values.slice(-WEEK - 1)), mean(values.slice(0, -WEEK - 1))];
  const top = Math.max(2, 2 * Math.ceil(Math.max(...values) / 2));
  return html(
    "section.card.trend",
    { class: `is-${meaning}` },
    html("h2", {}, icon(meaning), name),
    html("p.figure", {}, html("strong", {}, lately === null ? "–" : words(lately)), ` ${per}`),
    note(
      lately === null ? "No whole day in the past week" : "In the past week",
      before !== null && `; ${words(before)} before that`,
    ),
    html(
      "div.chart",
      {},
      html(
        "div.scale",
        { "aria-hidden": "true" },
        [top, top / 2, 0].map((mark) => html("span", {}, `${mark}${mark ? unit : ""}`)),
      ),
      chart(values, top, (index) => `${shortDate(dates[index])}: ${words(values[index])}`),
      html("div.ends", {}, html("span", {}, shortDate(dates[0])), html("span", {}, shortDate(dates.at(-1)))),
    ),
  );
}

function chart(values, top, caption) {
  const width = values.length > 100 ? 1 : 0.7;
  const bar = (value, index) =>
    value !== null &&
    svg(
      "rect",
      { x: index + (1 - width) / 2, y: top - Math.max(value, top / 100), width, height: top },
      svg("title", {}, caption(index)),
    );
  const averages = values.map((_, index) => mean(values.slice(Math.max(index + 1 - WEEK, 0), index + 1)));
  const line = averages.map((average, index) =>
    average === null
      ? ""
      : `${(averages[index - 1] ?? null) === null ? "M" : "L"}${index + 0.5} ${top - average}`,
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${values.length} ${top}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "grid", d: [0, top / 2, top].map((y) => `M0 ${y}H${values.length}`).join("") }),
    values.map(bar),
    svg("path", { class: "average", d: line.join("") }),
  );
}
