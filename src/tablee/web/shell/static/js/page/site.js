// What every page has: dialogs that open and close, the settings, and flash messages.

import { find, render, toast } from "../dom.js";
import { showFlash } from "./flash.js";
import { _, language } from "../i18n.js";
import { recall, remember, setCookie } from "../preferences.js";
import "./returning.js";

const root = document.documentElement;
const form = find("#settings form", HTMLFormElement);

document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof Element)) return;
  if (target instanceof HTMLDialogElement && !target.matches("[data-stays]")) {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
  }
  const { opens, closes, language } = target.closest("button")?.dataset ?? {};
  if (closes !== undefined) target.closest("dialog")?.close();
  if (opens) find(`#${opens}`, HTMLDialogElement).showModal();
  if (language) switchLanguage(language);
});

/** @param {string} code */
async function switchLanguage(code) {
  await setCookie("lang", code);
  location.reload();
}

/** @param {HTMLInputElement} input */
async function allowNotifications(input) {
  const possible = isSecureContext && "Notification" in window;
  if (possible && (await Notification.requestPermission()) === "granted") return;
  input.checked = false;
  toast(
    possible
      ? _("Your browser blocks notifications from this site.")
      : _("Notifications need HTTPS, and a browser that has them."),
    "error",
  );
}

form.addEventListener("change", async ({ target: input }) => {
  if (!(input instanceof HTMLInputElement)) return;
  const { name } = input;
  if (name === "lang") switchLanguage(input.value);
  else if (name === "theme") setCookie(name, (root.dataset.theme = input.value));
  else if (name === "motion")
    setCookie(name, (root.dataset.motion = input.checked ? "reduce" : "auto"));
  else {
    if (name === "notify" && input.checked) await allowNotifications(input);
    remember(name, input.checked);
  }
});

function showSettings() {
  for (const input of form.querySelectorAll("input")) {
    /** @type {Record<string, boolean>} */
    const chosen = {
      lang: input.value === language,
      theme: input.value === root.dataset.theme,
      motion: root.dataset.motion === "reduce",
      notify: recall("notify", false) && globalThis.Notification?.permission === "granted",
    };
    input.checked = chosen[input.name] ?? recall(input.name, true);
  }
  const trouble = find("#push-trouble");
  render(trouble, recall("push-trouble", ""));
  trouble.hidden = !trouble.textContent;
}

showFlash();
showSettings();
addEventListener("preferences", showSettings);
