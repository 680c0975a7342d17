// What each retraining decided; retraining now, and going back.

import { attempt, toast } from "../actions.js";
import { ask } from "../api.js";
import { html } from "../dom.js";
import { icon } from "../icons.js";
import { button, card, note } from "../parts.js";
import { state } from "../state.js";
import { clock, dayName, sentence } from "../words.js";

export const tab = "Models";
export const keepsMs = () => 0;
export const source = () => "models";

const HEADLINES = {
  adopted: (model) => `Switched to ${model}`,
  kept: (model) => `Kept ${model}`,
  waited: () => "Did not retrain",
};

const when = (stamp) => `${dayName(stamp, state.now.time)}, ${clock(stamp)}`;

export function draw({ in_use: inUse, retraining, kept, decisions }) {
  const retrain = () => retraining || attempt(() => ask("retrain", "POST"));
  return [
    html(
      "div.toolbar",
      {},
      html(
        "div",
        {},
        html("h1", {}, "Models"),
        note("A retrained model takes over only if it does better on days it has not seen."),
      ),
      html(
        "button.primary",
        { type: "button", "aria-disabled": retraining && "true", onclick: retrain },
        retraining ? "Retraining…" : "Retrain now",
      ),
    ),
    html(
      "div.columns",
      {},
      card(
        "Decisions",
        decisions.length
          ? html("ol.decisions", {}, decisions.map(decision))
          : note("There has been no retraining yet."),
      ),
      card(
        "Kept models",
        html(
          "ul.rows",
          {},
          [...kept, { id: null }].map((model) => modelRow(model, inUse)),
        ),
      ),
    ),
  ];
}

const decision = ({ time, outcome, reason, model }) =>
  html(
    "li",
    { class: outcome === "adopted" && "adopted" },
    html("strong", {}, HEADLINES[outcome]?.(model) ?? sentence(outcome)),
    html("small", {}, when(time)),
    html("p", {}, reason),
  );

const use = (id) => ask(`models/${id ?? "starting"}/use`, "POST");

function modelRow({ id, time }, inUse) {
  const switchTo = async () => toast((await use(id)).reason, async () => toast((await use(inUse)).reason));
  return html(
    "li.row",
    { "data-key": String(id) },
    html(
      "span.grow",
      {},
      html("strong", {}, id ? `Model ${id}` : "Starting model"),
      html(
        "small",
        {},
        id
          ? `Learned ${when(time).replace(/^(To|Yester)day/, (word) => word.toLowerCase())}`
          : "Before any retraining",
      ),
    ),
    id === inUse
      ? html("span.verdict", {}, icon("check"), "In use")
      : button(".plain", () => attempt(switchTo), (id ?? 0) < inUse ? "Roll back" : "Use"),
  );
}
