// The buttons and forms of a moderator's pages.

import { post } from "/static/js/api.js";
import { confirmed } from "/static/js/dialogs.js";
import { findAll, h } from "/static/js/dom.js";
import { flash } from "/static/js/page/flash.js";
import { _ } from "/static/js/i18n.js";
import { offerCopy } from "/static/js/sharing.js";
import { onClick, onSubmit, secret, showOnce } from "/community/static/forms.js";

const { player, name = "" } = findAll("#subject")[0]?.dataset ?? {};

/** @param {string} path @param {unknown} [body] */
const ask = (path, body) => post(`/parts/moderation/${path}`, body);

/** @param {string} path @param {unknown} [body] */
async function act(path, body) {
  await ask(path, body);
  flash(_("Done, and written in the history."));
  location.reload();
}

/** @param {unknown} text its link or its id */
async function closeTable(text) {
  const detail = _("The game is called off: nobody wins, and no rating changes.");
  if (await confirmed(_("Close this table?"), detail, _("Close the table")))
    await act("close-table", { text });
}

/** @param {string} link */
function toCopy(link) {
  const field = h("input", { value: link, readonly: true, "aria-label": _("Invitation link") });
  const box = h(
    "div",
    { class: "inline-form" },
    field,
    h("button", { class: "button", type: "button" }, _("Copy")),
  );
  offerCopy(box);
  return box;
}

onClick("[data-posts]", (button) => act(button.dataset.posts ?? ""));
onClick("[data-closes-table]", (button) => closeTable(button.dataset.closesTable));
onSubmit("#close-table form", ({ text }) => closeTable(text));
onSubmit("#rename", (fields) => act(`players/${player}/rename`, fields));
onSubmit("#front-page", (fields) => act("club", fields));

onClick("#ban", async () => {
  const detail = _(
    "They and their bots are shut out at once, and lose the games that they are in.",
  );
  if (await confirmed(_("Ban {name}?", { name }), detail, _("Ban this player")))
    await act(`players/${player}/ban`);
});

onSubmit("#invite", async ({ note, uses, days }) => {
  const { code, url, qr } = await ask("invitations", {
    note,
    uses: Number(uses),
    days: Number(days),
  });
  await showOnce(
    _("Invitation code"),
    _("Without it, you will have to get a new code."),
    secret(code),
    h("p", {}, _("It is shown only once. This link fills it in:")),
    toCopy(url),
    h("img", { class: "transfer-qr", src: qr, alt: _("QR code") }),
  );
  location.reload();
});
