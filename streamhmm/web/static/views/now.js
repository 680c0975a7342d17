// The live view.

import { attempt, toast } from "../actions.js";
import { ask } from "../api.js";
import { html } from "../dom.js";
import { icon } from "../icons.js";
import { axis, badge, button, card, glance, note, tone } from "../parts.js";
import { episodeList, openSheet } from "../sheet.js";
import { state } from "../state.js";
import { addSeconds, moment, percent, sentence, title } from "../words.js";
import { QUARTERS } from "./days-frame.js";
import { sensors } from "./sensors.js";

export const tab = "Now";
export const keepsMs = () => 3000;
export const source = () => "outlook";

const SHOWN_CHANCES = 4;
const SNOOZES = [
  [1, "1 hour"],
  [8, "8 hours"],
  [24, "1 day"],
];

export function draw({ routine, forecast }) {
  const { now } = state;
  return [
    html(
      "div.stack",
      {},
      now.alerts.map((each) => alert(each, now)),
      now.silences.length > 0 && silences(now),
    ),
    present(now),
    html(
      "div.columns",
      {},
      today(now, routine),
      html("div.stack", {}, forecast && outlook(forecast), sensors(now)),
    ),
  ];
}

function present({ belief, recent: [latest], time }) {
  const known = belief && belief.activity !== "unknown";
  const activity = belief?.activity ?? "unknown";
  const since = latest?.activity === activity && !latest.end && latest.start;
  const detail = known
    ? [`${percent(belief.confidence)} sure`, since && `since ${moment(since, time)}`]
        .filter(Boolean)
        .join(" · ")
    : belief
      ? "No sensor is available."
      : "Waiting for the first reading.";
  const correct = () => openSheet({ ...belief, start: since || addSeconds(time, -5 * 60) });
  return html(
    "section.card.present",
    { class: tone(activity) },
    html(
      "div",
      {},
      html(
        "div.headline",
        {},
        badge(activity),
        html("div", {}, html("h1", { "aria-live": "polite" }, title(activity)), html("p.muted", {}, detail)),
      ),
      known &&
        html(
          "ul.reasons",
          { "aria-label": "Reasons" },
          belief.reasons.map((reason) => html("li", {}, title(reason))),
        ),
      known && button(".plain", correct, icon("teach"), "Confirm or correct"),
    ),
    known && chances(belief.posterior, SHOWN_CHANCES),
  );
}

function chances(pairs, count) {
  const row = ([activity, chance]) =>
    html(
      "li",
      { class: tone(activity) },
      html("span", {}, title(activity)),
      html("span.muted", {}, percent(chance)),
      html("span.meter", { style: { "--share": chance } }),
    );
  return html(
    "ul.chances",
    {},
    [...pairs]
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .map(row),
  );
}

function today({ today: day, recent }, routine) {
  return card(
    "Today",
    html(
      "a.today",
      { href: `#day/${day.date}`, "aria-label": "Today in detail" },
      glance(day),
      axis(QUARTERS),
    ),
    routine && html("div.routine", { class: routine.unusual && "unusual" }, resemblance(routine)),
    recent.length
      ? episodeList(recent)
      : note("Activities appear here once they have settled, within a quarter of an hour."),
  );
}

const resemblance = ({ kind, description, unusual, reason }) =>
  unusual
    ? [html("strong", {}, "An unusual day"), html("small", {}, sentence(reason))]
    : [
        html("strong", {}, `Like ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`),
        html("small", {}, description),
      ];

function outlook(forecast) {
  const column = (heading, table) =>
    html("div", {}, html("h3", {}, heading), chances(Object.entries(table), 2));
  return card(
    "Coming up",
    html(
      "p",
      {},
      "Most likely next: ",
      html("strong", {}, title(forecast.next_activity)),
      ` (${percent(forecast.next_probability)})`,
    ),
    html(
      "div.pair",
      {},
      column("In 15 minutes", forecast.in_15_minutes),
      column("In an hour", forecast.in_60_minutes),
    ),
  );
}

function alert({ kind, message, time, about_person }, now) {
  const snooze = (hours) =>
    attempt(async () => {
      const { until } = await ask("snoozes", "POST", { kind, hours });
      toast(`Snoozed until ${moment(until, now.time)}`);
    });
  return html(
    "section.card.alert",
    { role: "alert", class: about_person && "urgent", "data-key": `${time} ${message}` },
    icon("alert"),
    html("div.grow", {}, html("strong", {}, message), html("small", {}, `Since ${moment(time, now.time)}`)),
    html(
      "div.buttons",
      {},
      html("span.muted", {}, "Snooze"),
      SNOOZES.map(([hours, text]) => button(".plain", () => snooze(hours), text)),
    ),
  );
}

function silences({ silences: all, time }) {
  const line = ({ kind, start, end }) =>
    html(
      "small",
      {},
      `${kind ? `“${title(kind)}” is snoozed` : "Care alerts are paused"}`,
      Date.parse(start) > Date.parse(time) && ` from ${moment(start, time)}`,
      ` until ${moment(end, time)}.`,
    );
  const resume = () => attempt(() => ask("snoozes", "DELETE"));
  return html(
    "section.card.silences",
    {},
    html("div.grow", {}, all.map(line)),
    button(".plain", resume, "Resume all alerts"),
  );
}
