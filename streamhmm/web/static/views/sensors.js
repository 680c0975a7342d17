// Each sensor's state and health, and any source that is down.

import { html } from "../dom.js";
import { icon } from "../icons.js";
import { card, note } from "../parts.js";
import { roughlyBetween, seconds, title } from "../words.js";

const LONG_SILENCE = 24 * 3600; // a shorter one is shown only on hover
const OPENS = ["Open", "Closed"];
const HOLDS = ["Occupied", "Empty"];
const STATE_WORDS = {
  bed: HOLDS,
  seat: HOLDS,
  entrance: OPENS,
  door: OPENS,
  fridge: OPENS,
  cupboard: OPENS,
  motion: ["Motion", "Still"],
  presence: ["Home", "Away"],
};

export const sensors = ({ sensors: all, sources, time }) =>
  card(
    "Sensors",
    sources
      .filter(({ up }) => !up)
      .map(({ name, detail }) => html("p.mistake", {}, icon("alert"), `${name}: ${detail}`)),
    all.length
      ? html(
          "ul.sensors",
          {},
          all.map((sensor) => tile(sensor, time)),
        )
      : note("None is configured."),
  );

function tile({ name, kind, state, changed, heard, battery_percent: battery, battery_low: low }, time) {
  const [on, off] = STATE_WORDS[kind] ?? ["On", "Off"];
  const lasting = changed && state !== "unavailable" ? ` · ${roughlyBetween(changed, time)}` : "";
  const words =
    heard || changed || state !== "off" ? { on, off, unavailable: "Unavailable" }[state] : "Not heard yet";
  const charge =
    battery === null ? low && "Battery low" : `Battery ${low ? "low, " : ""}${Math.round(battery)}%`;
  return html(
    "li",
    { class: state, title: heard && `Last heard ${roughlyBetween(heard, time)} ago` },
    html("strong", {}, title(name)),
    html("small", {}, words + lasting),
    heard &&
      seconds(time) - seconds(heard) > LONG_SILENCE &&
      html("small", {}, `Not heard for ${roughlyBetween(heard, time)}`),
    charge && html("small", { class: low && "mistake" }, charge),
  );
}
