// Dates in the reader's time zone, which the server does not know.

import { findAll, render } from "/static/js/dom.js";
import { language } from "/static/js/i18n.js";

// The page's language, as the reader's country writes it.
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

for (const time of findAll("time.date, time.ago")) {
  const moment = new Date(time.getAttribute("datetime") ?? "");
  time.title = moment.toLocaleString(locale, { dateStyle: "long", timeStyle: "short" });
  if (time.matches(".date")) render(time, moment.toLocaleDateString(locale, { dateStyle: "long" }));
}
