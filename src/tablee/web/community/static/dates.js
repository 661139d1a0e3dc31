// Dates in the reader's time zone, which the server does not know.

import { findAll, render } from "/static/js/dom.js";
import { language, locale } from "/static/js/i18n.js";

/** @type {Intl.DateTimeFormatOptions} */
const MOMENT = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};

/** French writes the first of a month “1er”, which `Intl` does not. @param {Date} moment @param {Intl.DateTimeFormatOptions} style */
function written(moment, style) {
  const parts = new Intl.DateTimeFormat(locale(), style).formatToParts(moment);
  const isFirst = (/** @type {Intl.DateTimeFormatPart} */ { type, value }) =>
    language === "fr" && type === "day" && value === "1";
  return parts.map((part) => (isFirst(part) ? "1er" : part.value)).join("");
}

/** @param {ParentNode} root */
export function localiseDates(root) {
  for (const time of findAll("time.date, time.ago, time.moment", root)) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    time.title = written(moment, { dateStyle: "long", timeStyle: "short" });
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    if (time.matches(".moment")) render(time, written(moment, { ...MOMENT, year }));
    if (time.matches(".date")) render(time, written(moment, { dateStyle: "long" }));
  }
}

localiseDates(document);
