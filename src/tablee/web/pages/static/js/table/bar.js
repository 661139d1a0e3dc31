// The bar above the board, its menu, and the other ways of saying whose turn it is.

import { guarded } from "../api.js";
import { confirmed } from "../dialogs.js";
import { announce, fill, find, findAll, h } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../preferences.js";
import { seatNames } from "../seats.js";
import { sound } from "../sounds.js";
import { verdict } from "./ending.js";

/** @typedef {import("./types.js").Table} Table */

const plainTitle = document.title;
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
  find("#mute").addEventListener("click", () => remember("sound", !recall("sound", true)));
  addEventListener("preferences", showMute);
  showMute();
  find("#move-box").addEventListener("submit", (event) => {
    event.preventDefault();
    if (moveBox.value.trim()) connection.play(moveBox.value.trim());
    moveBox.select();
  });
}

function showMute() {
  const muted = !recall("sound", true);
  find("#mute").ariaPressed = String(muted);
  find("#mute use", SVGElement).setAttribute(
    "href",
    `/static/img/icons.svg#${muted ? "muted" : "sound"}`,
  );
}

/** @param {import("./connection.js").Connection} connection */
async function resign(connection) {
  const staying = connection.table?.seats.filter(({ left }) => !left).length ?? 0;
  const detail =
    staying > 2
      ? _("You will rank last, and a bot will play on in your seat.")
      : _("The game will end, and you will lose it.");
  const early = _("If someone has yet to move, the game is called off instead.");
  if (await confirmed(_("Resign this game?"), `${detail} ${early}`, _("Resign")))
    await connection.ask("resign");
}

/** @param {Table} table */
function statusText(table) {
  if (table.status === "waiting") return _("Waiting for players");
  if (table.status === "over") return verdict(table);
  if (table.turn === null) return _("Table closed");
  if (myTurn(table) && !table.hotseat) return _("Your turn");
  return _("{name} to play", { name: seatNames(table.seats)[table.turn] });
}

/** @param {Table} table @param {Table | null} before */
export function showBar(table, before) {
  const playing =
    table.status === "playing" && table.seat !== null && !table.seats[table.seat].left;
  for (const control of findAll("[data-when=playing]")) control.hidden = !playing;
  for (const control of findAll("[data-when=seated]")) control.hidden = table.seat === null;
  for (const control of findAll("#hint, #takeback")) control.hidden ||= table.rated;
  find("#hint", HTMLButtonElement).disabled = !myTurn(table);
  find("#takeback", HTMLButtonElement).disabled = !table.can_take_back || table.takeback !== null;
  find("#practice").hidden = !table.practice;
  find("#watching").hidden = table.seat !== null || table.status !== "playing";

  fill(find("#status"), statusText(table));
  find("#status").classList.toggle("mine", myTurn(table));
  document.title = myTurn(table) ? `● ${_("Your turn")} · ${plainTitle}` : plainTitle;

  // At a shared device the list of legal moves would show the hand behind the curtain.
  const offered = table.hotseat ? [] : table.legal;
  fill(
    find("#legal-moves"),
    offered.map((move) => h("option", { value: move })),
  );
  moveBox.placeholder = offered[0] ?? "";
  if (table.ply !== before?.ply) moveBox.value = "";
}

/** @param {Table} table @param {Table | null} before */
export function signalTurn(table, before) {
  if (!before) return;
  if (myTurn(table) && (!myTurn(before) || before.seat !== table.seat)) {
    sound("turn");
    announce(statusText(table));
  } else if (table.ply > before.ply && table.status === "playing") sound("move");
}
