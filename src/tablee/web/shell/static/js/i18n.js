// Texts in the page's language. `/messages/LANGUAGE.js` has run before any module.

/** @typedef {Record<string, string | number>} Values */

export const language = document.documentElement.lang;

/** @type {Record<string, string | string[] | undefined>} */
const messages = Reflect.get(globalThis, "tableeMessages") ?? {};
const plurals = new Intl.PluralRules(language);

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Two right-to-left names in one sentence would otherwise swap places. @param {string} text */
export function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** @param {string} pattern @param {Values} values */
function fill(pattern, values) {
  return pattern.replace(/\{(\w+)\}/g, (whole, name) => isolated(String(values[name] ?? whole)));
}

/** @param {string} message @param {Values} [values] */
export function _(message, values = {}) {
  return fill([messages[message] ?? message].flat()[0], values);
}

/**
 * A text whose form depends on a count, which fills `{n}`.
 * @param {string} one @param {string} many @param {number} n @param {Values} [values]
 */
export function ngettext(one, many, n, values = {}) {
  const found = messages[one];
  const forms = Array.isArray(found) ? found : [one, many];
  return fill(forms[plurals.select(Math.abs(n)) === "one" ? 0 : 1], { n, ...values });
}

/** "Ada, Bo and Cy", or "Ada, Bo or Cy". @param {string[]} items @param {Intl.ListFormatType} [type] */
export function listed(items, type = "conjunction") {
  const format = new Intl.ListFormat(language === "en" ? "en-GB" : language, { type });
  return format.format(items.map(isolated));
}

/** A score with a true minus sign. @param {number} value */
export function points(value) {
  return String(value).replace("-", "−");
}

/** A change, always with its sign. @param {number} value */
export function signed(value) {
  return value > 0 ? `+${value}` : points(value);
}

/** @param {number} fraction */
export function percent(fraction) {
  return fraction.toLocaleString(language, { style: "percent" });
}

/** A chance of winning. Only what is certain reads 0% or 100%. @param {number} chance */
export function likelihood(chance) {
  if (chance > 0 && chance < 0.01) return _("under 1%");
  return chance > 0.99 && chance < 1 ? _("over 99%") : percent(chance);
}

/** Time on a clock: "3 days", "5 hours", "4:07". @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const hours = Math.round(seconds / 3600);
  if (hours >= 48) return ngettext("{n} day", "{n} days", Math.round(hours / 24));
  if (hours > 3) return ngettext("{n} hour", "{n} hours", hours);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The page's language, as the reader's country writes it. */
export const locale = () =>
  navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
