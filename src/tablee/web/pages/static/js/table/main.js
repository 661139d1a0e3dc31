// A table's page, from the waiting room to the end of the game.

import { find, pageData, render, toast } from "../dom.js";
import { _, listed } from "../i18n.js";
import { seatNames } from "../names.js";
import { showSeats } from "../seats.js";
import "../sharing.js";
import { selectTab, setDrawer } from "../stage/panel.js";
import { Stage } from "../stage/stage.js";
import { showAbsence } from "./notices/absence.js";
import { showBar, signalTurn, wireBar } from "./bar.js";
import { Connection } from "./connection.js";
import { Ending } from "./ending/ending.js";
import { showLink, tellSignedOut } from "./notices/link-status.js";
import "./ending/next-game.js";
import { showPeople } from "./people.js";
import { Play } from "./play.js";
import { showRequests } from "./notices/requests.js";
import { circumstances, incidentText } from "./story.js";
import { showTournament } from "./notices/tournament.js";
import { WaitingRoom } from "./waiting-room.js";
import { showWarming } from "./notices/warming.js";

/** @typedef {import("./types.js").Table} Table */

const page = pageData();
const stage = await Stage.load(page.board);
const connection = new Connection(page.id, {
  changed,
  status: showLink,
  refused: (why) => play.refused(why),
});
const play = new Play(stage, connection);
/** The players whom this one blocks. @type {Set<string | null>} */
const blocked = new Set(page.blocked);
// Added before the listeners of the room and the ending, which read the set.
document.addEventListener("tablee-relation", (event) => {
  const { player, kind } = /** @type {CustomEvent} */ (event).detail;
  if (kind === "block") blocked.add(player);
  else blocked.delete(player);
});
const room = new WaitingRoom(connection, page.playerCounts, blocked);
const ending = new Ending(connection, stage.board, page.search, blocked);
wireBar(connection, () => play.hint());

/** @type {Table | null} */
let last = null;
let sawPlay = false;

/** @param {Table} table @param {boolean} caughtUp */
async function changed(table, caughtUp) {
  const before = last;
  last = table;
  document.body.dataset.status = table.view ? table.status : "waiting";
  find("#room").hidden = table.status !== "waiting";
  find("#closed").hidden = table.status !== "aborted" || table.view !== null;
  find("#sealed").hidden = !table.sealed || table.view !== null || table.status === "aborted";
  render(find("#sealed-players"), listed(seatNames(table.seats)));
  render(find("#closed p"), table.aborted && circumstances(table));
  showSeats(table);
  showBar(table, before);
  showRequests(table, connection);
  showAbsence(table, connection);
  showPeople(table);
  showTournament(table);
  if (page.warming) showWarming(table);
  // With an expired cookie the server reports no error: it treats the player as a spectator.
  if (table.seat === null && table.status === "playing" && (page.signedOut || before?.seat != null))
    tellSignedOut();
  if (before) tellNews(table, before, caughtUp);
  if (table.status === "waiting") room.show(table);
  if (table.status !== before?.status && [table.status, before?.status].includes("waiting")) {
    selectTab(table.view ? "log" : "chat");
    setDrawer(false);
  }
  if (!table.view) return;

  const drawn = play.show(table, before);
  signalTurn(table, before);
  sawPlay ||= table.status === "playing";
  await drawn;
  // A later table may have brought scenes that are still to be shown.
  if (table === last && table.status !== "playing") ending.show(table, sawPlay);
}

/** @param {Table} table @param {Table} before @param {boolean} caughtUp */
function tellNews(table, before, caughtUp) {
  const hinted = table.seats.findIndex((seat, index) => seat.hints > before.seats[index]?.hints);
  const incident = table.incidents.at(-1);
  const befell = incident && JSON.stringify(incident) !== JSON.stringify(before.incidents.at(-1));
  const returned = before.absence?.away.find(
    (seat) => !table.absence?.away.includes(seat) && table.seats[seat].connected,
  );
  if (befell && table.status === "playing" && incident.kind !== "takeback")
    toast(incidentText(table, incident));
  else if (caughtUp) toast(_("You are back, and the board has caught up."));
  else if (table.ply < before.ply) toast(_("The move was taken back."));
  else if (returned !== undefined && table.status === "playing")
    toast(_("{name} is back.", { name: seatNames(table.seats)[returned] }));
  else if (before.takeback && !table.takeback && table.ply === before.ply && !befell)
    toast(_("There will be no take-back."));
  else if (hinted >= 0 && hinted !== table.seat)
    toast(_("{name} used a hint.", { name: seatNames(table.seats)[hinted] }));
}
