// A player's card: their rating and profile, and mute, block and report.

import { api, get, guarded, post } from "./api.js";
import { openDialog } from "./dialogs.js";
import { find, h, toast } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { currentPlayer, ensurePlayer } from "./player.js";

/** @param {{id: string, name: string}} player @param {string | null} table */
function openReport({ id, name }, table) {
  const reason = h(
    "select",
    { required: true },
    h("option", { value: "" }, _("Choose a reason")),
    document.importNode(find("#report-kinds", HTMLTemplateElement).content, true),
  );
  const details = h("textarea", { rows: 3, maxlength: 1000 });
  const onsubmit = guarded(async () => {
    await ensurePlayer();
    await post("/api/reports", { player: id, table, reason: reason.value, details: details.value });
    dialog.close();
    toast(_("Thank you. A moderator will see your report."));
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
        _("What they wrote at this table, and the time that they took, go with your report."),
      ),
    h("button", { class: "button primary" }, _("Send the report")),
  );
  const dialog = openDialog(_("Report {name}", { name }), form);
}

/** @param {{wins: number, draws: number, losses: number}} totals */
function record({ wins, draws, losses }) {
  const parts = [
    ngettext("{n} win", "{n} wins", wins),
    draws > 0 && ngettext("{n} tie", "{n} ties", draws),
    ngettext("{n} loss", "{n} losses", losses),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A player's rating in this page's game. @param {any} profile as the API gives it */
function standing({ player, banned, standings, against_me: rival }) {
  const { game } = document.body.dataset;
  const theirs = standings.find((/** @type {{game: string}} */ each) => each.game === game);
  const rated = theirs?.rating != null;
  let caption = player.kind === "guest" ? _("Guest, with no rating") : _("No rated game yet.");
  if (rated) caption = theirs.provisional ? _("Provisional rating") : _("Rating");
  const mine = rival && { wins: rival.losses, draws: rival.draws, losses: rival.wins };
  return h(
    "div",
    { class: "player-standing" },
    rated && h("strong", {}, theirs.rating, theirs.provisional && "?"),
    h(
      "p",
      { class: "small" },
      h("b", {}, caption),
      theirs && h("span", {}, record(theirs)),
      mine && h("span", {}, _("You against them:"), " ", record(mine)),
      banned && h("span", { class: "bad" }, _("This player has been banned.")),
    ),
  );
}

/**
 * @param {string} id @param {string | null} table where they were met
 * @param {() => unknown} [changed] called after a mute or a block, or the end of one
 */
export async function openPlayerMenu(id, table, changed) {
  const [profile, me] = await Promise.all([get(`/api/players/${id}`), currentPlayer()]);
  const { player, relation } = profile;
  /** @param {string} label @param {string} detail @param {() => Promise<unknown>} action */
  const choice = (label, detail, action) =>
    h(
      "button",
      { class: "button choice", onclick: guarded(action) },
      label,
      h("span", { class: "muted small" }, detail),
    );
  /** @param {string} kind @param {string} done */
  const relate = (kind, done) => async () => {
    await ensurePlayer();
    await api("PUT", `/api/players/${id}/relation`, { kind });
    dialog.close();
    toast(done);
    document.dispatchEvent(new CustomEvent("tablee-relation", { detail: { player: id, kind } }));
    changed?.();
  };
  const report = async () => {
    dialog.close();
    openReport(player, table);
  };
  const { name } = player;
  const mute = relate("mute", _("You will not see what {name} writes.", { name }));
  const block = relate("block", _("You have blocked {name}.", { name }));
  const forgive = relate("none", _("You will see what {name} writes.", { name }));
  const remedies = [
    relation === "none" && choice(_("Mute player"), _("Hide their messages."), mute),
    relation === "mute" && choice(_("Unmute player"), _("Show their messages again."), forgive),
    relation === "block"
      ? choice(_("Unblock"), _("Allow games and messages again."), forgive)
      : choice(_("Block"), _("No more messages or games, except in a tournament."), block),
    choice(_("Report"), _("Tell the moderators about a problem."), report),
  ];
  const befriend = async () => {
    await ensurePlayer();
    await api("PUT", `/api/friends/${id}`);
    dialog.close();
    toast(_("{name} is now among your friends.", { name }));
  };
  const mayFollow = table && !profile.friend && relation !== "block";
  const mine = me?.id === id;
  const link = { class: "button primary", href: `/players/${id}`, target: "_blank" };
  const dialog = openDialog(
    name,
    table && standing(profile),
    table && h("a", link, mine ? _("My profile") : _("See their profile")),
    !mine && mayFollow && choice(_("Follow"), _("See when they are online."), befriend),
    !mine && remedies,
  );
  dialog.classList.add("player-card");
}
