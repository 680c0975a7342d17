// One day: activities above the sensors' events, and the same as a list.

import { html } from "../dom.js";
import { icon } from "../icons.js";
import { axis, button, card, legend, note, segments, strip, tone } from "../parts.js";
import { episodeList, openSheet } from "../sheet.js";
import { state } from "../state.js";
import { addDays, addSeconds, dateOf, duration, hour, longDate, seconds, title } from "../words.js";
import { frame, pager } from "./days-frame.js";
import { marking } from "./marking.js";

export const tab = "Days";
export const keepsMs = (date) => (date < dateOf(state.now.time) ? 60000 : 5000);
export const source = (date = dateOf(state.now.time)) => `days/${date}`;

const HINT = "Tap one to confirm or correct it, or drag along the timeline to mark a stretch.";
const PARTS = { "": [0, 24], night: [0, 6], morning: [6, 12], afternoon: [12, 18], evening: [18, 24] };

export function draw(day, _, part = "") {
  const date = dateOf(day.hours[0]);
  const [from, until] = Object.hasOwn(PARTS, part) ? PARTS[part] : PARTS[""];
  const wallHour = (stamp) => (dateOf(stamp) === date ? Number(stamp.slice(11, 13)) : 24);
  const hours = day.hours.filter((stamp) => wallHour(stamp) >= from && wallHour(stamp) <= until);
  const [first, last] = [seconds(hours[0]), seconds(hours.at(-1))];
  const episodes = day.episodes.filter((each) => seconds(each.start) < last && endOf(each) > first);
  const ticks = hours.slice(0, -1).filter((stamp) => part || wallHour(stamp) % 3 === 0);
  const neighbour = (days) => `#day/${addDays(date, days)}${part && `/${part}`}`;
  const stampAt = (at) => {
    const base = hours.findLast((stamp) => seconds(stamp) <= at) ?? hours[0];
    return addSeconds(base, at - seconds(base));
  };
  const latest = Math.min(last, seconds(state.now.time));
  const markLastHour = () => openSheet({ start: stampAt(latest - 3600), end: stampAt(latest) });

  return [
    frame(
      "day",
      pager(
        longDate(date),
        "day",
        date > day.first_day && neighbour(-1),
        date < dateOf(state.now.time) && neighbour(1),
      ),
    ),
    card(
      null,
      segments(
        "Part of the day",
        Object.keys(PARTS).map((name) => [title(name || "all"), `#day/${date}/${name}`, name === part]),
      ),
      html(
        "div.timeline",
        {},
        lane("", axis(ticks.map((stamp) => [(seconds(stamp) - first) / (last - first), hour(stamp)]))),
        lane(
          "Activity",
          html(
            "div.marking",
            marking({ first, last, episodes, stampAt, endOf }),
            activities(episodes, first, last),
          ),
        ),
        day.labels.length > 0 && lane("Your labels", activities(day.labels, first, last), "labels"),
        day.sensors.map((sensor) =>
          sensorLane(sensor, first - seconds(day.hours[0]), last - seconds(day.hours[0])),
        ),
      ),
      day.sensors.some(({ unavailable }) => unavailable.length) &&
        note("A sensor’s lane is shaded while it was unavailable."),
      legend(day.totals.map(([activity, total]) => [activity, duration(total)])),
    ),
    card(
      null,
      html(
        "div.toolbar",
        {},
        html(
          "div",
          {},
          html("h2", {}, "Episodes"),
          note(episodes.length ? HINT : "Nothing was recognised in this time."),
        ),
        button(".plain", markLastHour, icon("teach"), "Mark a stretch"),
      ),
      html("div.newspaper", {}, episodeList(episodes)),
    ),
  ];
}

const endOf = ({ end }) => seconds(end ?? state.now.time);

const lane = (name, content, kind, hint) =>
  html("div.lane", { class: kind, title: hint }, html("span", {}, name), content);

const activities = (stretches, first, last) =>
  strip(
    stretches.map((each) => [seconds(each.start), endOf(each), tone(each.activity)]),
    first,
    last,
  );

function sensorLane({ name, on, unavailable, events }, first, last) {
  const bars = [...unavailable.map((bar) => [...bar, "unavailable"]), ...on.map((bar) => [...bar, "on"])];
  return lane(
    title(name),
    strip(bars, first, last),
    "sensor",
    `${name} came on ${events === 1 ? "once" : `${events} times`}`,
  );
}
