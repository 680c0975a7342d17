// A month at a glance: one strip for each day.

import { html } from "../dom.js";
import { axis, card, glance, legend, note } from "../parts.js";
import { state } from "../state.js";
import { addDays, dateOf, isWeekend, longDate, shortDate, weekday } from "../words.js";
import { QUARTERS, frame, pager } from "./days-frame.js";

export const tab = "Days";
export const keepsMs = () => 30000;
export const source = (last = dateOf(state.now.time)) => `months/${last}`;

export function draw({ days, first_day: firstDay }) {
  const [first, last] = [days[0].date, days.at(-1).date];
  const earlier = first > firstDay && `#month/${addDays(first, -1)}`;
  const later = last < dateOf(state.now.time) && `#month/${addDays(last, days.length)}`;
  const seen = new Set(days.flatMap(({ runs }) => runs.map(([, , activity]) => activity)));
  const rows = days.filter(({ date, runs }) => date >= firstDay || runs.length).map(row);
  return [
    frame(
      "month",
      pager(`${shortDate(first)} – ${shortDate(last)} ${last.slice(0, 4)}`, "month", earlier, later),
    ),
    card(
      null,
      seen.size
        ? html("div.month", {}, html("div.lane", {}, html("span"), axis(QUARTERS)), rows)
        : note("Nothing was recognised in these days."),
      legend([...seen].sort().map((activity) => [activity])),
    ),
  ];
}

const row = (day) =>
  html(
    "a.lane",
    { href: `#day/${day.date}`, class: isWeekend(day.date) && "weekend", "aria-label": longDate(day.date) },
    html("span", {}, `${weekday(day.date)} ${Number(day.date.slice(8))}`),
    glance(day),
  );
