// The copy button beside a link, as in `share.html`.

import { find, findAll, toast } from "./dom.js";
import { _ } from "./i18n.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** Over plain HTTP there is no `navigator.clipboard`. @param {Field} input */
async function copied(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** @param {HTMLElement} box it holds a link in an input or words in a text area, and a button */
export function offerCopy(box) {
  const words = box.querySelector("textarea");
  const input = words ?? find("input", HTMLInputElement, box);
  const [done, selected] = words
    ? [_("Text copied"), _("The text is selected: copy it from there.")]
    : [_("Link copied"), _("The link is selected: copy it from there.")];
  input.addEventListener("focus", () => input.select());
  find("button", HTMLElement, box).addEventListener("click", async () => {
    toast((await copied(input)) ? done : selected);
  });
}

findAll(".share").forEach(offerCopy);
