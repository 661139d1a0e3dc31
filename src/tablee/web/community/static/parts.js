// Pieces of page that the server draws, and the styles of the community's elements.

import { ApiError } from "/static/js/api.js";
import { h } from "/static/js/dom.js";

const STYLES = new URL("parts.css", import.meta.url).href;

/** @param {string} name @returns {Promise<HTMLElement>} an element that holds the part */
export async function fetchPart(name) {
  const markup = await fetch(`/parts/${name}`)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (markup === null) throw new ApiError(0, "unreachable", name);
  return new DOMParser().parseFromString(markup, "text/html").body;
}

if (!document.querySelector('link[href*="/community/static/parts.css"]')) {
  document.head.append(h("link", { rel: "stylesheet", href: STYLES }));
}
