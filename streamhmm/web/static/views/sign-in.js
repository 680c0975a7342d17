import { attempt } from "../actions.js";
import { ask } from "../api.js";
import { html } from "../dom.js";
import { note } from "../parts.js";

function submit(event) {
  event.preventDefault();
  attempt(() => ask("session", "POST", { secret: event.target.elements.secret.value }));
}

export const signIn = () =>
  html(
    "section.card.sign-in",
    { "data-key": "sign-in" },
    html("img", { src: "static/logo.svg", alt: "" }),
    html("h1", {}, "This home is private"),
    note(
      "Its secret is in the file web-secret in streamhmm’s state folder, or under [web] in its configuration.",
    ),
    html(
      "form.inline",
      { onsubmit: submit },
      html("input", {
        type: "password",
        name: "secret",
        placeholder: "Secret",
        "aria-label": "Secret",
        autocomplete: "current-password",
        required: true,
        autofocus: true,
      }),
      html("button.primary", {}, "Open"),
    ),
  );
