// Picks the view from the address, and keeps it fresh while the page is in sight.

import { ask } from "./api.js";
import { html, render } from "./dom.js";
import { icon } from "./icons.js";
import { refresh, state } from "./state.js";
import * as day from "./views/day.js";
import * as models from "./views/models.js";
import * as month from "./views/month.js";
import * as now from "./views/now.js";
import { signIn } from "./views/sign-in.js";
import * as teach from "./views/teach.js";
import * as trends from "./views/trends.js";
import { clock, moment, sentence } from "./words.js";

const POLL_MS = 1000;
// A view has a `tab` and three functions of the address's parameters: its data's `source`, how long that
// `keepsMs`, and `draw`, which is given the data first.
const VIEWS = new Map(Object.entries({ now, day, month, trends, teach, models }));
const TABS = [
  ["Now", "now", "now"],
  ["Days", "day", "days"],
  ["Teach", "teach", "teach"],
  ["Models", "models", "models"],
];

const place = (id) => document.getElementById(id);
let held = {};
let turn = 0;
let timer;

async function update() {
  const mine = ++turn;
  clearTimeout(timer);
  const [name, ...parameters] = location.hash.slice(1).split("/").filter(Boolean);
  const view = VIEWS.get(name) ?? now;
  let trouble;
  try {
    state.now = await ask("now");
    const data = await dataFor(view, parameters);
    if (mine !== turn) return;
    document.title = `${view.tab} · ${sentence(state.now.home)}`;
    render(place("view"), html("div.stack", { "data-key": name }, view.draw(data, ...parameters)));
  } catch (error) {
    if (mine !== turn) return;
    if (error.status === 401) return showSignIn();
    if (error.status) render(place("view"));
    const age =
      !error.status && state.now ? `. What you see is from ${moment(state.now.time, state.now.time)}` : "";
    trouble = `${error.status ? sentence(error.message) : error.message}${age}.`;
  }
  document.body.classList.toggle("stale", Boolean(trouble));
  render(place("trouble"), trouble && html("p", {}, icon("alert"), trouble));
  if (state.now) render(place("top"), masthead(view));
  if (!document.hidden) timer = setTimeout(update, POLL_MS);
}

async function dataFor(view, parameters) {
  const source = view.source(...parameters);
  if (held.source === source && performance.now() - held.at < view.keepsMs(...parameters)) return held.data;
  const wanted = (held = {});
  const data = await ask(source);
  Object.assign(wanted, { source, data, at: performance.now() });
  return data;
}

function masthead(view) {
  const tab = ([text, name, picture]) =>
    html("a", { href: `#${name}`, "aria-current": view.tab === text && "page" }, icon(picture), text);
  return [
    html(
      "a.brand",
      { href: "#now" },
      html("img", { src: "static/logo.svg", alt: "" }),
      html("span", {}, sentence(state.now.home)),
    ),
    html("nav.tabs", { "aria-label": "Views" }, TABS.map(tab)),
    html("span.live", { title: "The time at home" }, clock(state.now.time)),
  ];
}

function showSignIn() {
  render(place("top"));
  render(place("trouble"));
  document.body.classList.remove("stale");
  render(place("view"), signIn());
}

addEventListener("refresh", () => {
  held = {};
  update();
});
addEventListener("hashchange", (event) => {
  const viewOf = (address) => new URL(address).hash.split("/")[0];
  if (viewOf(event.oldURL) !== viewOf(event.newURL)) scrollTo(0, 0);
  update();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
update();
