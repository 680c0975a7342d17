// Times and numbers in words. A stamp is ISO 8601 with the home's offset, so its first part is the
// home's wall clock: reading that part as UTC keeps the browser's own zone out of it.

const wall = (stamp) => new Date(`${stamp.length > 10 ? stamp.slice(0, 19) : `${stamp}T12:00`}Z`);

function format(locale, options) {
  const formatter = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
  return (stamp) => formatter.format(wall(stamp));
}

const english = navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? "en-GB";
export const clock = format(english, { timeStyle: "short" });
export const hour = new Intl.DateTimeFormat(english, { hour: "numeric" }).resolvedOptions().hour12
  ? format(english, { hour: "numeric" })
  : clock;
export const longDate = format(english, { weekday: "long", day: "numeric", month: "long" });
export const shortDate = format(english, { day: "numeric", month: "short" });
export const weekday = format(english, { weekday: "short" });

export const seconds = (stamp) => Date.parse(stamp) / 1000;
export const dateOf = (stamp) => stamp.slice(0, 10);
export const isWeekend = (date) => wall(date).getUTCDay() % 6 === 0;
export const addDays = (date, days) => dateOf(new Date(+wall(date) + days * 864e5).toISOString());

/** The stamp that many seconds later, with the same offset. */
export const addSeconds = (stamp, count) =>
  new Date(+wall(stamp) + count * 1000).toISOString().slice(0, 19) + stamp.match(/[+-][\d:]+$/)[0];

export function dayName(stamp, now) {
  const date = dateOf(stamp);
  const near = { [dateOf(now)]: "Today", [addDays(dateOf(now), -1)]: "Yesterday" };
  return near[date] ?? `${weekday(date)} ${shortDate(date)}`;
}

export const moment = (stamp, now) =>
  dateOf(stamp) === dateOf(now) ? clock(stamp) : `${dayName(stamp, now)}, ${clock(stamp)}`;

export const period = ({ start, end }) => `${clock(start)} – ${end ? clock(end) : "now"}`;

export function duration(total) {
  const minutes = Math.round(total / 60);
  if (total < 60) return `${Math.max(Math.round(total), 0)} s`;
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 48 * 60) return `${Math.round(minutes / 1440)} days`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

export const between = (start, end) => duration(seconds(end) - seconds(start));
export const roughlyBetween = (start, end) => between(start, end).replace(/ h .*/, " h");
export const percent = (chance) => (chance > 0.99 ? "99%" : `${Math.round(chance * 100)}%`);
export const sentence = (text) => text.replace(/^\p{L}/u, (letter) => letter.toUpperCase());
export const title = (name) => sentence(name.replaceAll("_", " "));
