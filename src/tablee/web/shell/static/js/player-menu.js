// What one player can do about another: mute, block and report.

import { api, get, guarded, post } from "./api.js";
import { openDialog } from "./dialogs.js";
import { h, toast } from "./dom.js";
import { _ } from "./i18n.js";
import { ensurePlayer } from "./player.js";

/** @param {{id: string, name: string}} player @param {string | null} table */
function openReport({ id, name }, table) {
  const reasons = {
    abuse: _("Insults or harassment"),
    cheating: _("Cheating"),
    stalling: _("Stalling on purpose"),
    name: _("Offensive name"),
    other: _("Something else"),
  };
  const reason = h(
    "select",
    {},
    Object.entries(reasons).map(([value, label]) => h("option", { value }, label)),
  );
  const details = h("textarea", { rows: 3, maxlength: 1000 });
  const onsubmit = guarded(async () => {
    await ensurePlayer();
    await post("/api/reports", { player: id, table, reason: reason.value, details: details.value });
    dialog.close();
    toast(_("Thank you. The site's operator will see your report."));
  });
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("label", { class: "field" }, h("span", {}, _("Reason")), reason),
    h("label", { class: "field" }, h("span", {}, _("What happened?")), details),
    table &&
      h(
        "p",
        { class: "muted small" },
        _("What they wrote at this table is sent with your report."),
      ),
    h("button", { class: "button primary" }, _("Send the report")),
  );
  const dialog = openDialog(_("Report {name}", { name }), form);
}

/**
 * @param {string} id @param {string | null} table where they were met
 * @param {() => unknown} changed called after a mute or a block, or the end of one
 */
export async function openPlayerMenu(id, table, changed) {
  const { player, relation } = await get(`/api/players/${id}`);
  /** @param {string} label @param {string} detail @param {() => Promise<unknown>} action */
  const choice = (label, detail, action) =>
    h(
      "button",
      { class: "button choice", onclick: guarded(action) },
      label,
      h("span", { class: "muted small" }, detail),
    );
  /** @param {string} kind */
  const relate = (kind) => async () => {
    await ensurePlayer();
    await api("PUT", `/api/players/${id}/relation`, { kind });
    dialog.close();
    changed();
  };
  const report = async () => {
    dialog.close();
    openReport(player, table);
  };
  const dialog = openDialog(
    player.name,
    table && h("a", { href: `/players/${id}`, target: "_blank" }, _("See their profile")),
    relation === "none" && choice(_("Mute player"), _("Hide their messages."), relate("mute")),
    relation === "mute" &&
      choice(_("Unmute player"), _("Show their messages again."), relate("none")),
    relation === "block"
      ? choice(_("Unblock"), _("Allow games and messages again."), relate("none"))
      : choice(_("Block"), _("Hide their messages, and never be paired again."), relate("block")),
    choice(_("Report"), _("Tell the site's operator about a problem."), report),
  );
}
