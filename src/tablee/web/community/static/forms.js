// The forms of the account pages, and the secrets that are shown only once.

import { ApiError, guarded } from "/static/js/api.js";
import { openDialog } from "/static/js/dialogs.js";
import { findAll, h, icon } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";

/**
 * Send a form if the page has it. A refusal stays in sight, and nothing typed is lost.
 * @param {string} selector @param {(fields: Record<string, unknown>) => Promise<unknown>} send
 */
export function onSubmit(selector, send) {
  const form = document.querySelector(selector);
  if (!(form instanceof HTMLFormElement)) return;
  const submit = async () => {
    form.querySelector(".refusal")?.remove();
    try {
      await send(Object.fromEntries(new FormData(form)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const last = findAll(":scope > :is(button, .actions)", form).at(-1);
      last?.before(h("p", { class: "refusal bad", role: "alert" }, error.message));
    }
  };
  form.addEventListener("submit", guarded(submit));
}

/** @param {string} selector @param {(button: HTMLElement) => Promise<unknown>} action */
export function onClick(selector, action) {
  for (const button of findAll(selector))
    button.addEventListener(
      "click",
      guarded(() => action(button)),
    );
}

/**
 * @param {string} title @param {...import("/static/js/dom.js").Child} content
 * @returns {Promise<unknown>} settled once the player has closed it
 */
export function showOnce(title, ...content) {
  const dialog = openDialog(
    title,
    ...content,
    h("button", { class: "button primary", "data-closes": true }, _("Done")),
  );
  dialog.dataset.stays = "";
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/** One click selects it whole. @param {string} text */
export const secret = (text) => h("code", { class: "secret" }, text);

/** @param {{name: string, recovery_code: string}} account */
export function showRecoveryCode({ name, recovery_code: code }) {
  const file = encodeURIComponent(`${location.origin}/sign-in#recover\n${name}\n${code}\n`);
  const saving = {
    class: "button",
    href: `data:text/plain;charset=utf-8,${file}`,
    download: "tablee-recovery.txt",
  };
  return showOnce(
    _("Your recovery code"),
    h(
      "p",
      {},
      _(
        "If you forget your password, this code gets you back in. Keep it somewhere safe: it is shown only once.",
      ),
    ),
    secret(code),
    h("a", saving, icon("download"), _("Save it as a file")),
  );
}
