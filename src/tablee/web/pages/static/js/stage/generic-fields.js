// Any game's view as a picture, by its `Layout` if it has one.

import { h, pageData } from "../dom.js";
import { _, points } from "../i18n.js";

/** @import { Scene } from "../board.js" */
/**
 * @typedef {object} Layout
 * @property {Record<string, string>} colours
 * @property {Record<string, string | undefined>} labels
 * @property {string[]} rows
 * @property {string[]} places
 * @property {string[]} owners
 * @property {string[]} hidden
 */

/** @type {Layout} */
export const { colours, labels, rows, places, owners, hidden } = pageData().layout;
const COMMON = ["seat", "turn", "legal", "moves", "scores", "winners", "left", "hand"];

/** @param {string} field */
const label = (field) =>
  labels[field] ?? field.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** @param {string} name */
export function card(name) {
  const key = Object.keys(colours).find((start) => name.startsWith(start));
  return h("span", { class: "plain-card", "--ink-of-card": key && colours[key] }, name);
}

/** Any JSON value. Short strings are taken for cards. @param {unknown} value @returns {HTMLElement} */
export function picture(value) {
  if (value == null || (Array.isArray(value) && !value.length)) return h("span", {}, "—");
  if (Array.isArray(value))
    return h(
      "ul",
      {},
      value.map((item) => h("li", {}, picture(item))),
    );
  if (typeof value === "object")
    return list(Object.entries(value).map(([name, each]) => [label(name), picture(each)]));
  if (typeof value === "boolean") return h("b", {}, value ? _("Yes") : _("No"));
  if (typeof value === "number") return h("b", {}, points(value));
  return String(value).length <= 8 ? card(String(value)) : h("span", {}, String(value));
}

/** @param {[string, HTMLElement][]} entries */
function list(entries) {
  return h(
    "dl",
    {},
    entries.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** A seat's initial, in its colour. @param {unknown} seat @param {Scene} scene */
function owner(seat, { seats }) {
  const name = typeof seat === "number" && seats[seat]?.name;
  const attributes = {
    class: "avatar",
    role: "img",
    title: name,
    "aria-label": name,
    "--seat": `var(--seat-${Number(seat) % 6})`,
  };
  return name ? h("span", attributes, [...name][0].toUpperCase()) : h("span", {}, "—");
}

/** @param {string} field @param {unknown} value @param {Scene} scene @returns {HTMLElement} */
function shown(field, value, scene) {
  if (!owners.includes(field)) return picture(value);
  if (!Array.isArray(value)) return owner(value, scene);
  return h(
    "ul",
    {},
    value.map((item) => h("li", {}, shown(field, item, scene))),
  );
}

/** @param {unknown} value @returns {value is unknown[]} */
const isSpread = (value) =>
  places.length > 0 && Array.isArray(value) && value.length === places.length;

/** The fields that are one seat's, and lie in no column. @param {Scene} scene @param {number} seat */
export function ownFields(scene, seat) {
  const own = rows.map((field) => [field, Reflect.get(scene.view, field)?.[seat]]);
  const loose = own.filter(([, value]) => !isSpread(value));
  return (
    loose.length > 0 &&
    list(loose.map(([field, value]) => [label(field), shown(field, value, scene)]))
  );
}

/**
 * All the other fields. Over the places, the rivals' rows come first and the viewer's last.
 * @param {Scene} scene @param {(place: string) => HTMLElement} heading
 */
export function tableFields(scene, heading) {
  const near = scene.seat ?? 0;
  const apart = [...COMMON, ...rows, ...hidden];
  const shared = Object.entries(scene.view).filter(([field]) => !apart.includes(field));
  /** @param {string} field @param {unknown} value @param {number} [seat] */
  const row = (field, value, seat) => {
    if (!isSpread(value)) return [];
    const title = seat === undefined ? label(field) : `${scene.seats[seat].name} · ${label(field)}`;
    const cells = value.map((item) => h("td", {}, shown(field, item, scene)));
    const header = h("th", { class: "ellipsis", scope: "rowgroup", colspan: places.length }, title);
    return [h("tbody", {}, h("tr", {}, header), h("tr", {}, cells))];
  };
  const seatRows = (/** @type {number} */ seat) =>
    rows.flatMap((field) => row(field, Reflect.get(scene.view, field)?.[seat], seat));
  const headings = places.map((place) => h("th", { scope: "col" }, heading(place)));
  const loose = shared.filter(([, value]) => !isSpread(value));
  return [
    places.length > 0 &&
      h(
        "table",
        { class: "places" },
        [...scene.seats.keys()].filter((seat) => seat !== near).flatMap(seatRows),
        h("tbody", {}, h("tr", {}, headings)),
        shared.flatMap(([field, value]) => row(field, value)),
        seatRows(near),
      ),
    list(loose.map(([field, value]) => [label(field), shown(field, value, scene)])),
  ];
}
