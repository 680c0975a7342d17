// The second of a correction's two taps: what was going on, and when.

import { addLabel } from "./actions.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { badge, button, note, tone } from "./parts.js";
import { refresh, state } from "./state.js";
import { between, percent, period, sentence, title } from "./words.js";

/** Opens on an episode, or on any `{start, end}`. With no end, it lasts until now. */
export function openSheet(stretch) {
  const sheet = document.getElementById("sheet");
  const times = { start: stretch.start, end: stretch.end ?? state.now.time };
  const mistake = html("p.mistake", { role: "alert" });
  const present = stretch.label ?? stretch.activity;

  async function choose(activity) {
    try {
      await addLabel({ activity, ...times });
      sheet.close();
      refresh();
    } catch (error) {
      mistake.textContent = sentence(error.message);
    }
  }

  // An untouched time is sent as it came, to the millisecond; an edited one is the home's wall clock.
  const timeField = (text, edge) =>
    html(
      "label",
      {},
      text,
      html("input", {
        type: "datetime-local",
        value: times[edge].slice(0, 16),
        oninput: (event) => (times[edge] = event.target.value),
      }),
    );
  const choice = (activity) =>
    html(
      "button.choice",
      {
        type: "button",
        class: tone(activity),
        autofocus: activity === present,
        "aria-current": activity === present && "true",
        onclick: () => choose(activity),
      },
      badge(activity),
      html("span", {}, title(activity)),
    );
  const ownName = html("input", {
    required: true,
    maxlength: 64,
    placeholder: "Something else…",
    "aria-label": "Another activity",
  });
  const submit = (event) => {
    event.preventDefault();
    choose(ownName.value);
  };
  const offered = new Set([...state.now.activities, present].filter((name) => name && name !== "unknown"));

  sheet.replaceChildren(
    html(
      "div",
      {},
      html(
        "header",
        {},
        html("h2", { id: "sheet-title" }, "What was going on?"),
        html(
          "button.round",
          { type: "button", "aria-label": "Close", onclick: () => sheet.close() },
          icon("close"),
        ),
      ),
      stretch.activity && note(account(stretch)),
      html("div.times", {}, timeField("From", "start"), timeField("Until", "end")),
      html("div.choices", {}, [...offered].map(choice)),
      html("form.inline", { onsubmit: submit }, ownName, html("button.plain", {}, "Save")),
      mistake,
    ),
  );
  sheet.onclick = ({ target }) => {
    if (target === sheet) sheet.close(); // the backdrop
  };
  sheet.showModal();
}

function account({ activity, confidence, reasons }) {
  if (activity === "unknown") return "No sensor was available.";
  const guess = `Recognised as ${title(activity)}${confidence ? `, ${percent(confidence)} sure` : ""}`;
  return reasons.length ? `${guess}. ${title(reasons.join("; "))}.` : `${guess}.`;
}

/** The first tap: a list of episodes, each of which opens the sheet. */
export const episodeList = (episodes) =>
  html(
    "ul.rows",
    {},
    episodes.map((episode) => html("li", { "data-key": episode.start }, episodeRow(episode))),
  );

function episodeRow(episode) {
  const { activity, label, start, end, confidence } = episode;
  const verdict = label
    ? html("span.verdict", {}, icon("check"), label === activity ? "Confirmed" : "Corrected")
    : confidence > 0 && html("span.muted", {}, percent(confidence));
  return button(
    ".row",
    () => openSheet(episode),
    badge(label ?? activity),
    html(
      "span.grow",
      {},
      html("strong", {}, title(label ?? activity)),
      html("small", {}, `${period(episode)} · ${between(start, end ?? state.now.time)}`),
    ),
    verdict,
    icon("later"),
  );
}
