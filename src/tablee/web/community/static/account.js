import { api, post } from "/static/js/api.js";
import { confirmed } from "/static/js/dialogs.js";
import { h, toast } from "/static/js/dom.js";
import { _ } from "/static/js/i18n.js";
import { remember } from "/static/js/preferences.js";
import { onClick, onSubmit, secret, showOnce, showRecoveryCode } from "./forms.js";

const reload = () => location.reload();

/** The name that this browser would suggest next must not be the one just given up. */
function leave() {
  remember("name", "");
  location.assign("/");
}

/** @param {{token: string}} bot */
function showToken({ token }) {
  return showOnce(
    _("Your bot's token"),
    h("p", {}, _("It is shown only once. Whoever has it can play as your bot.")),
    secret(token),
    h("p", {}, _("Run this command, and paste the token when it asks:")),
    h("code", { class: "command" }, `tablee connect ${location.origin} --bot module:factory`),
  );
}

/** @param {{code: string, seconds: number, url: string, qr: string}} transfer */
function showTransfer({ code, seconds, url, qr }) {
  return showOnce(
    _("Continue on another device"),
    h("img", { class: "transfer-qr", src: qr, alt: _("QR code") }),
    h(
      "p",
      {},
      _("Scan this, or open {address} there and type the code:", { address: url.split("=")[0] }),
    ),
    secret(code),
    h(
      "p",
      { class: "muted small" },
      _("It works once, within {minutes} minutes. Show it to nobody.", { minutes: seconds / 60 }),
    ),
  );
}

/** @param {HTMLElement} button */
const botPath = (button) => `/api/bots/${button.closest("li")?.dataset.bot}`;

onSubmit("#register form", (fields) =>
  post("/api/accounts", fields).then(showRecoveryCode).then(reload),
);
onSubmit("#password form", (fields) =>
  api("PUT", "/api/me/password", fields).then(showRecoveryCode).then(reload),
);
onSubmit("#rename form", (fields) => api("PATCH", "/api/me", fields).then(reload));
onSubmit("#bots form", (fields) => post("/api/bots", fields).then(showToken).then(reload));
onSubmit("#deletion form", (fields) => post("/api/me/deletion", fields).then(leave));

onClick("#sign-out", () => api("DELETE", "/api/sessions/current").then(leave));
onClick("#sign-out-everywhere", () => api("DELETE", "/api/sessions").then(leave));
onClick("#transfer", () => post("/api/me/transfer").then(showTransfer));
onClick("[data-forgive]", ({ dataset }) =>
  api("PUT", `/api/players/${dataset.forgive}/relation`, { kind: "none" }).then(reload),
);

onClick("[data-does=renew]", async (button) => {
  if (await confirmed(_("New token"), _("The current token will stop working."), _("Replace it"))) {
    await post(`${botPath(button)}/token`).then(showToken);
  }
});
onClick("[data-does=revoke]", async (button) => {
  await api("DELETE", `${botPath(button)}/token`);
  toast(_("The token no longer works."));
});
onClick("[data-does=delete]", async (button) => {
  if (
    await confirmed(
      _("Delete this bot?"),
      _("It resigns its games, and its ratings are erased."),
      _("Delete for good"),
    )
  ) {
    await api("DELETE", botPath(button)).then(reload);
  }
});
