// The account page's forms and buttons.

import { api, guarded, post } from "/static/js/api.js";
import { confirmed } from "/static/js/dialogs.js";
import { h, toast } from "/static/js/dom.js";
import { flash } from "/static/js/page/flash.js";
import { _ } from "/static/js/i18n.js";
import { remember } from "/static/js/preferences.js";
import {
  nextPath,
  onClick,
  onSubmit,
  secret,
  showOnce,
  showRecoveryCode,
  siteAddress,
} from "/community/static/forms.js";
import "./set-aside.js";

/** Load a page, by default this one again, and say there what was done. @param {string} word */
function finish(word, path = "") {
  flash(word);
  if (path) location.assign(path);
  else location.reload();
}

/** The name that this browser would suggest next must not be the one just given up. @param {string} word */
function leave(word) {
  remember("name", "");
  finish(word, "/");
}

/** @param {{token: string}} bot */
function showToken({ token }) {
  return showOnce(
    _("Your bot's token"),
    _("Without it, you will have to make a new token."),
    h("p", {}, _("It is shown only once. Whoever has it can play as your bot.")),
    secret(token),
    h("p", {}, _("Run this command, and paste the token when it asks:")),
    h("code", { class: "command" }, `tablee connect ${siteAddress()} --bot module:factory`),
  );
}

/** @param {{code: string, seconds: number, url: string, qr: string}} transfer */
function showTransfer({ code, seconds, url, qr }) {
  return showOnce(
    _("Continue on another device"),
    _("Without it, you will have to get a new code."),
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

onSubmit("#register form", async (fields) => {
  await post("/api/accounts", fields).then(showRecoveryCode);
  finish(_("Your account is ready."), nextPath());
});
onSubmit("#password form", async (fields) => {
  await api("PUT", "/api/me/password", fields).then(showRecoveryCode);
  finish(_("Your password has been changed."));
});
onSubmit("#rename form", async (fields) => {
  const { name } = await api("PATCH", "/api/me", fields);
  finish(_("You are now {name}.", { name }));
});
onSubmit("#bots form", async (fields) => {
  await post("/api/bots", fields).then(showToken);
  finish(_("Your bot's account is ready."));
});
onSubmit("#deletion form", async (fields) => {
  await post("/api/me/deletion", fields);
  leave(
    "password" in fields ? _("Your account has been deleted.") : _("Your data has been deleted."),
  );
});

onClick("#sign-out", async () => {
  await api("DELETE", "/api/sessions/current");
  leave(_("You are signed out."));
});
onClick("#sign-out-everywhere", async () => {
  const detail = _("You will need your password on every device, this one included.");
  if (!(await confirmed(_("Sign out everywhere?"), detail, _("Sign out everywhere")))) return;
  await api("DELETE", "/api/sessions");
  leave(_("You are signed out on every device."));
});
onClick("#transfer", () => post("/api/me/transfer").then(showTransfer));
onClick("[data-forgive]", async ({ dataset }) => {
  await api("PUT", `/api/players/${dataset.forgive}/relation`, { kind: "none" });
  finish(_("You will see this player's messages again."));
});

onClick("[data-does=renew]", async (button) => {
  if (await confirmed(_("New token"), _("The current token will stop working."), _("Replace it"))) {
    await post(`${botPath(button)}/token`).then(showToken);
  }
});
onClick("[data-does=revoke]", async (button) => {
  const detail = _("The bot cannot play until you give it a new token. Its clocks keep running.");
  if (!(await confirmed(_("Revoke this bot's token?"), detail, _("Revoke")))) return;
  await api("DELETE", `${botPath(button)}/token`);
  toast(_("The token no longer works."));
});
onClick("[data-does=delete]", async (button) => {
  const detail = _("It resigns its games, and its ratings are erased.");
  if (!(await confirmed(_("Delete this bot?"), detail, _("Delete for good")))) return;
  await api("DELETE", botPath(button));
  finish(_("The bot has been deleted."));
});

for (const input of document.querySelectorAll("#privacy input")) {
  if (!(input instanceof HTMLInputElement)) continue;
  const save = async () => {
    let saved = !input.checked;
    try {
      saved = (await api("PATCH", "/api/me/privacy", { [input.name]: input.checked }))[input.name];
      toast(_("Saved."));
    } finally {
      input.checked = saved;
    }
  };
  input.addEventListener("change", guarded(save));
}
