// The few episodes whose labels would teach the most, and the labels given so far.

import { addLabel, attempt, removeLabel } from "../actions.js";
import { html } from "../dom.js";
import { icon } from "../icons.js";
import { badge, button, card, note, tone } from "../parts.js";
import { openSheet } from "../sheet.js";
import { state } from "../state.js";
import { addSeconds, between, dayName, percent, period, title } from "../words.js";

export const tab = "Teach";
export const keepsMs = () => Infinity; // questions must not change under a finger
export const source = () => "questions";

const when = (stretch) => `${dayName(stretch.start, state.now.time)}, ${period(stretch)}`;

export const draw = ({ questions, labels }) => [
  html(
    "div.toolbar",
    {},
    html(
      "div",
      {},
      html("h1", {}, "Was this right?"),
      note("The model has doubts about these. Answer only those you remember."),
    ),
    button(
      ".plain",
      () => openSheet({ start: addSeconds(state.now.time, -1800) }),
      icon("teach"),
      "Mark a stretch",
    ),
  ),
  questions.length
    ? html("div.columns.even", {}, questions.map(question))
    : card(null, note("Nothing to ask just now.")),
  card(
    "Your labels",
    note(
      labels.length
        ? "The next retraining learns from these."
        : "None yet. streamhmm works without them too.",
    ),
    html("ul.rows", {}, labels.map(labelRow)),
  ),
];

const question = (episode) =>
  html(
    "section.card.question",
    { class: tone(episode.activity), "data-key": episode.start },
    html(
      "div.row",
      {},
      badge(episode.activity),
      html("div.grow", {}, html("h2", {}, `${title(episode.activity)}?`), html("small", {}, when(episode))),
    ),
    note(
      `${between(episode.start, episode.end)}, ${percent(episode.confidence)} sure`,
      episode.reasons.length > 0 && `. ${title(episode.reasons.join("; "))}.`,
    ),
    html(
      "div.buttons",
      {},
      button(".primary", () => attempt(() => addLabel(episode)), icon("check"), "Yes"),
      button(".plain", () => openSheet(episode), "No, it was…"),
    ),
  );

const labelRow = (label) =>
  html(
    "li.row",
    { "data-key": label.id },
    badge(label.activity),
    html("span.grow", {}, html("strong", {}, title(label.activity)), html("small", {}, when(label))),
    button(".link", () => attempt(() => removeLabel(label)), "Remove"),
  );
