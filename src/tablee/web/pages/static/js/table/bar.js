// The bar above the board, its menu, and the other ways of saying whose turn it is.

import { guarded } from "../api.js";
import { ring, showInTitle } from "../alerts/attention.js";
import { confirmed } from "../dialogs.js";
import { announce, find, findAll, h, icon, render } from "../dom.js";
import { _ } from "../i18n.js";
import { headline } from "../inbox/card.js";
import { recall, remember } from "../preferences.js";
import { seatNames } from "../names.js";
import { sound } from "../alerts/sounds.js";
import { resign } from "./resign.js";
import { verdict } from "./story.js";
import { allowsHelp, wouldCount } from "./stakes.js";

/** @typedef {import("./types.js").Table} Table */

const moveBox = find("#move-box input", HTMLInputElement);

/** @param {Table | null} table */
const myTurn = (table) => Boolean(table?.legal.length);

/** @param {import("./connection.js").Connection} connection @param {() => Promise<void>} hint */
export function wireBar(connection, hint) {
  find("#hint").addEventListener("click", guarded(hint));
  find("#takeback").addEventListener(
    "click",
    guarded(() => connection.ask("takeback")),
  );
  find("#resign").addEventListener(
    "click",
    guarded(() => resign(connection)),
  );
  for (const button of findAll("#stop-bots"))
    button.addEventListener(
      "click",
      guarded(() => stopBots(connection)),
    );
  find("#mute").addEventListener("click", () => remember("sound", !recall("sound", true)));
  addEventListener("preferences", showMute);
  showMute();
  find("#move-box").addEventListener("submit", (event) => {
    event.preventDefault();
    if (moveBox.value.trim()) connection.play(moveBox.value.trim());
    moveBox.select();
  });
}

/** @param {import("./connection.js").Connection} connection */
async function stopBots(connection) {
  const detail = _("The bots will stop, and nobody will win.");
  if (await confirmed(_("Close this table?"), detail, _("Close the table")))
    await connection.ask("leave");
}

function showMute() {
  const muted = !recall("sound", true);
  find("#mute").ariaPressed = String(muted);
  render(find("#mute"), icon(muted ? "muted" : "sound"), h("span", {}, _("Mute")));
}

/** @param {Table} table */
function statusText(table) {
  if (table.status === "waiting") return _("Waiting for players");
  if (table.sealed && !table.view) return "";
  if (table.turn === null) return verdict(table);
  if (myTurn(table) && !table.hotseat) return _("Your turn");
  return _("{name} to play", { name: seatNames(table.seats)[table.turn] });
}

/** What this table wants of the player, in the inbox's words. @param {Table} table */
function call(table) {
  const { takeback, seat, seats } = table;
  if (seat === null || table.status !== "playing" || seats[seat].left) return "";
  if (seats[seat].lent) return headline({ need: "lent", actor: null });
  if (takeback && !takeback.agreed.includes(seat))
    return headline({ need: "takeback", actor: seatNames(seats)[takeback.seat] });
  return myTurn(table) ? headline({ need: "turn", actor: null }) : "";
}

/** @param {Table} table @param {Table | null} before */
export function showBar(table, before) {
  const playing =
    table.status === "playing" && table.seat !== null && !table.seats[table.seat].left;
  for (const control of findAll("[data-when=playing]")) control.hidden = !playing;
  for (const control of findAll("[data-when=seated]")) control.hidden = table.seat === null;
  for (const control of findAll("#hint, #takeback")) control.hidden ||= !allowsHelp(table);
  for (const control of findAll("#stop-bots"))
    control.hidden = table.status !== "playing" || table.seats.some(({ player }) => player);
  find("#takeback", HTMLButtonElement).disabled = !table.can_take_back || table.takeback !== null;
  find("#download").hidden = table.status !== "over" || table.sealed;
  find("#practice").hidden = !table.practice;
  find("#watching").hidden = table.seat !== null || table.status !== "playing" || !table.view;

  render(find("#status"), statusText(table));
  find("#status").classList.toggle("mine", myTurn(table));
  showInTitle("here", call(table));
  render(find("#resign span"), wouldCount(table) ? _("Resign") : _("Call the game off"));

  // At a shared device the list of legal moves would show the hand behind the curtain.
  const offered = table.hotseat ? [] : table.legal;
  render(
    find("#legal-moves"),
    offered.map((move) => h("option", { value: move })),
  );
  moveBox.placeholder = offered[0] ?? "";
  if (table.ply !== before?.ply) moveBox.value = "";
}

/** @param {Table} table @param {Table | null} before */
export function signalTurn(table, before) {
  if (!before) return;
  const started = table.seat !== null && before.status === "waiting" && table.status === "playing";
  const wanted = call(table) || (started ? headline({ need: "started", actor: null }) : "");
  if (wanted && (wanted !== call(before) || before.seat !== table.seat)) {
    ring(table.id, wanted);
    announce(table.hotseat ? statusText(table) : wanted);
  } else if (table.ply > before.ply && table.status === "playing") sound("move");
}
