// Pointing at the timeline: a tap picks an episode, and a drag marks a stretch.

import { openSheet } from "../sheet.js";
import { state } from "../state.js";
import { period, seconds, title } from "../words.js";

const DRAG_PIXELS = 6;
let anchor = null; // where the pointer went down

/** Handlers for an element that spans the seconds from `first` to `last`. */
export function marking({ first, last, episodes, stampAt, endOf }) {
  const share = (event, x) => {
    const box = event.currentTarget.getBoundingClientRect();
    return Math.min(Math.max((x - box.left) / box.width, 0), 1);
  };
  const timeAt = (fraction) => first + fraction * (last - first);
  const episodeAt = (event) => {
    const time = timeAt(share(event, event.clientX));
    return episodes.find((each) => seconds(each.start) <= time && time < endOf(each));
  };
  const dragged = (event) =>
    anchor !== null &&
    Math.abs(event.clientX - anchor) > DRAG_PIXELS &&
    [share(event, anchor), share(event, event.clientX)].sort((a, b) => a - b);
  const minute = (fraction) =>
    stampAt(Math.min(Math.round(timeAt(fraction) / 60) * 60, seconds(state.now.time)));
  const stretch = ([from, to]) => ({ start: minute(from), end: minute(to) });

  return {
    onpointerdown(event) {
      anchor = event.button === 0 ? event.clientX : null;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      const [range, episode] = [dragged(event), episodeAt(event)];
      const at = share(event, event.clientX);
      if (range) show(...range, period(stretch(range)));
      else show(at, at, episode ? `${title(episode.activity)}, ${period(episode)}` : "");
    },
    onpointerup(event) {
      const range = dragged(event);
      if (!range) return;
      anchor = null;
      const marked = stretch(range);
      if (marked.start !== marked.end) openSheet(marked);
    },
    // On a touch screen a click follows the finger's lifting, and would land in a sheet opened before it.
    onclick(event) {
      const episode = anchor !== null && episodeAt(event);
      anchor = null;
      if (episode) openSheet(episode);
    },
    onpointerleave: () => show(0, 0, ""),
    onpointercancel: () => (anchor = null),
  };
}

// Kept on the root, where redrawing the view does not disturb it.
function show(from, to, text) {
  const { style } = document.documentElement;
  style.setProperty("--mark-from", from);
  style.setProperty("--mark-to", to);
  style.setProperty("--mark-text", text ? `"${CSS.escape(text)}"` : "none");
}
