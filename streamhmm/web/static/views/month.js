// A month at a glance: one strip for each day.

import { html } from "../dom.js";
import { axis, card, glance, legend, note } from "../parts.js";
import { state } from "../state.js";
import { addDays, isWeekend, longDate, monthName, weekday } from "../words.js";
import { QUARTERS, frame, pager } from "./days-frame.js";

export const tab = "Days";
export const keepsMs = () => 60000;

const monthOf = (stamp) => stamp.slice(0, 7);

export const source = (month = monthOf(state.now.time)) => `months/${month}`;

export function draw({ days, first_day: firstDay }, month = monthOf(state.now.time)) {
  const first = `${month}-01`;
  const earlier = first > firstDay && `#month/${monthOf(addDays(first, -1))}`;
  const later = month < monthOf(state.now.time) && `#month/${monthOf(addDays(first, 31))}`;
  const seen = new Set(days.flatMap(({ runs }) => runs.map(([, , activity]) => activity)));
  return [
    frame("month", pager(monthName(first), "month", earlier, later)),
    card(
      null,
      seen.size
        ? html("div.month", {}, html("div.lane", {}, html("span"), axis(QUARTERS)), days.map(row))
        : note("Nothing was recognised in this month."),
      legend([...seen].map((activity) => [activity])),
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
