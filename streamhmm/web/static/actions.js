// Changes something, then says what happened and offers to undo it.

import { ask } from "./api.js";
import { html, render } from "./dom.js";
import { button } from "./parts.js";
import { refresh } from "./state.js";
import { period, sentence, title } from "./words.js";

const TOAST_MS = 12000;
let timer;

export function toast(text, undo) {
  const place = document.getElementById("toast");
  render(place, html("p", {}, html("span", {}, text), undo && button(".link", () => attempt(undo), "Undo")));
  clearTimeout(timer);
  timer = setTimeout(() => render(place), TOAST_MS);
}

export async function attempt(change) {
  try {
    await change();
  } catch (error) {
    toast(sentence(error.message));
  }
  refresh();
}

export async function addLabel({ activity, start, end }) {
  const label = await ask("labels", "POST", { activity, start, end });
  toast(`Saved: ${title(label.activity)}, ${period(label)}`, () => removeLabel(label));
}

export async function removeLabel({ id }) {
  const label = await ask(`labels/${id}`, "DELETE");
  toast(`Removed: ${title(label.activity)}, ${period(label)}`, () => addLabel(label));
}
