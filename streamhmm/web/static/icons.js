// Line drawings on a grid of 24, one for each meaning of an activity and a few for the page itself.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  sleeping: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  away: "M12 4H5v16h7M10 12h11m-4-4 4 4-4 4",
  cooking:
    "M5 11h14v6a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3zM2.5 11h19M9 7.5c-1-1.5 1-2 0-3.5m6 3.5c-1-1.5 1-2 0-3.5",
  toileting: "M5 12V4h5v8M5 12h15a6 6 0 0 1-5 5l1 3H8l1-3.5A5.5 5.5 0 0 1 5 12",
  showering: "M4 21V8a5 5 0 0 1 10 0M9 12a5 4 0 0 1 10 0zM10.5 15.5v1m3.5-1v1m3.5-1v1M12 19.5v1m4-1v1",
  grooming: "M12 3c4 5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8 12 3M9 15a3 3 0 0 0 3 3",
  relaxing:
    "M6 10V7a2 2 0 0 1 2-2h8a2 2 0 0 1 2 2v3M3 12a2 2 0 0 1 4 0v2h10v-2a2 2 0 0 1 4 0v6H3zM6 18v2m12-2v2",
  idle: "M3 11.5 12 4l9 7.5M5.5 10v10h13V10M10 20v-5h4v5",
  unknown: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1.2-1.5 2M12 17h0`,
  own: `M4 4h8l8.5 8.5-8 8L4 12z${ring(8.5, 8.5, 0.6)}`,
  now: "M3 12h4l3-7 4 14 3-7h4",
  days: "M4 6h16v14H4zM4 10.5h16M8 3.5v4m8-4v4",
  teach: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  models: "M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5",
  alert: "M12 4l9.5 16h-19zM12 10v4.5m0 3h0",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  earlier: "M14.5 6l-6 6 6 6",
  later: "M9.5 6l6 6-6 6",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
