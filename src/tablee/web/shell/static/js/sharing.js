// The copy button beside a link, as in `share.html`.

import { find, findAll, toast } from "./dom.js";
import { _ } from "./i18n.js";

/** Over plain HTTP there is no `navigator.clipboard`. @param {HTMLInputElement} input */
async function copied(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** @param {HTMLElement} box it holds a link in a field, and a button */
export function offerCopy(box) {
  const input = find("input", HTMLInputElement, box);
  input.addEventListener("focus", () => input.select());
  find("button", HTMLElement, box).addEventListener("click", async () => {
    toast(
      (await copied(input)) ? _("Link copied") : _("The link is selected: copy it from there."),
    );
  });
}

findAll(".share").forEach(offerCopy);
