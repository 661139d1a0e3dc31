// Texts in the page's language. `/messages/LANGUAGE.js` has run before any module.

/** @typedef {Record<string, string | number>} Values */

export const language = document.documentElement.lang;

/** @type {Record<string, string | string[] | undefined>} */
const messages = Reflect.get(globalThis, "tableeMessages") ?? {};
const plurals = new Intl.PluralRules(language);

/** @param {string} pattern @param {Values} values */
function fill(pattern, values) {
  return pattern.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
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

/** "Ada, Bo and Cy". @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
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
