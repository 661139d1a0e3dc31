// The forms of the account pages, and the secrets that are shown only once.

import { ApiError, guarded } from "/static/js/api.js";
import { confirmed, openDialog } from "/static/js/dialogs.js";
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

/** The start of links that are shared. The browser's own address may work for nobody else. */
export const siteAddress = () => document.body.dataset.address;

/** Where the server says to go after signing in: a path of this site, or "". */
export const nextPath = () => findAll("[data-next]")[0]?.dataset.next ?? "";

/**
 * Show a secret. Any way out but "Done" asks first.
 * @param {string} title @param {string} loss what it means to close it unread
 * @param {...import("/static/js/dom.js").Child} content
 * @returns {Promise<void>} settled once the player has closed it
 */
export function showOnce(title, loss, ...content) {
  let asking = false;
  const shown = new AbortController();
  const finish = () => {
    shown.abort();
    dialog.close();
  };
  const done = h("button", { class: "button primary", onclick: finish }, _("Done"));
  const dialog = openDialog(title, ...content, done);
  dialog.dataset.stays = "";

  // Browsers let a page refuse only one Escape in a row, so the dialog opens again instead.
  const askFirst = async () => {
    document.body.append(dialog);
    dialog.showModal();
    if (asking) return;
    asking = true;
    if (
      await confirmed(
        _("Close for good?"),
        `${_("It will not be shown again.")} ${loss}`,
        _("Close anyway"),
      )
    )
      finish();
    asking = false;
  };
  const { signal } = shown;
  dialog.addEventListener("close", askFirst, { signal });
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
}

/** One click selects it whole. @param {string} text */
export const secret = (text) => h("code", { class: "secret" }, text);

/** @param {{name: string, recovery_code: string}} account */
export function showRecoveryCode({ name, recovery_code: code }) {
  const file = encodeURIComponent(`${siteAddress()}/sign-in#recover\n${name}\n${code}\n`);
  const saving = {
    class: "button",
    href: `data:text/plain;charset=utf-8,${file}`,
    download: "tablee-recovery.txt",
  };
  return showOnce(
    _("Your recovery code"),
    _("Without this code, only the site's operator can help if you forget your password."),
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
