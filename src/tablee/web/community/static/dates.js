// Dates in the reader's time zone, which the server does not know.

import { findAll, render } from "/static/js/dom.js";
import { language } from "/static/js/i18n.js";

// The page's language, as the reader's country writes it.
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

/** @type {Intl.DateTimeFormatOptions} */
const MOMENT = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};

/** @param {ParentNode} root */
export function localiseDates(root) {
  for (const time of findAll("time.date, time.ago, time.moment", root)) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    time.title = moment.toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    if (time.matches(".moment")) render(time, moment.toLocaleString(locale, { ...MOMENT, year }));
    if (time.matches(".date"))
      render(time, moment.toLocaleDateString(locale, { dateStyle: "long" }));
  }
}

localiseDates(document);
