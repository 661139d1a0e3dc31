// A table's page, from the waiting room to the end of the game.

import { fill, find, pageData, toast } from "../dom.js";
import { _ } from "../i18n.js";
import { seatNames, showSeats } from "../seats.js";
import "../sharing.js";
import { setNotice } from "../stage/notices.js";
import { selectTab, setDrawer } from "../stage/panel.js";
import { Stage } from "../stage/stage.js";
import { showBar, signalTurn, wireBar } from "./bar.js";
import { Connection } from "./connection.js";
import { Ending } from "./ending.js";
import { Play } from "./play.js";
import { showRequests } from "./requests.js";
import { closure, WaitingRoom } from "./waiting-room.js";

/** @typedef {import("./types.js").Table} Table */

/** A link that comes straight back is not worth a word. */
const BLIP = 1200;

const page = pageData();
const stage = await Stage.load(page.board);
const connection = new Connection(page.id, {
  changed,
  status,
  refused: (why) => play.refused(why),
});
const play = new Play(stage, connection);
const room = new WaitingRoom(connection, page.playerCounts);
const ending = new Ending(connection, stage.board);
wireBar(connection, () => play.hint());

/** @type {Table | null} */
let last = null;
let offlineTimer = 0;

/** @param {Table} table @param {boolean} caughtUp */
async function changed(table, caughtUp) {
  const before = last;
  last = table;
  document.body.dataset.status = table.view ? table.status : "waiting";
  find("#room").hidden = table.status !== "waiting";
  find("#closed").hidden = table.status !== "aborted" || table.view !== null;
  fill(find("#closed p"), closure(table));
  showSeats(table);
  showBar(table, before);
  showRequests(table, connection);
  if (before) tellNews(table, before, caughtUp);
  if (table.status === "waiting") room.show(table);
  if (table.status !== before?.status && [table.status, before?.status].includes("waiting")) {
    selectTab(table.view ? "log" : "chat");
    setDrawer(false);
  }
  if (!table.view) return;

  const drawn = play.show(table, before);
  signalTurn(table, before);
  if (table.status === "aborted") {
    const actions = [{ label: _("New game"), primary: true, run: () => location.assign("/") }];
    setNotice("over", {
      title: _("Table closed"),
      text: _("This game was called off, and does not count."),
      actions,
    });
  }
  await drawn;
  if (last.status === "over") ending.show(last, before?.status === "playing");
}

/** @param {Table} table @param {Table} before @param {boolean} caughtUp */
function tellNews(table, before, caughtUp) {
  const hinted = table.seats.findIndex((seat, index) => seat.hints > before.seats[index]?.hints);
  if (caughtUp) toast(_("You are back, and the board has caught up."));
  else if (table.ply < before.ply) toast(_("The move was taken back."));
  else if (before.takeback && !table.takeback && table.ply === before.ply)
    toast(_("There will be no take-back."));
  else if (hinted >= 0 && hinted !== table.seat)
    toast(_("{name} used a hint.", { name: seatNames(table.seats)[hinted] }));
}

/** @param {boolean} connected @param {boolean} [final] */
function status(connected, final) {
  if (final) {
    const actions = [{ label: _("Reload"), primary: true, run: () => location.reload() }];
    setNotice("offline", { text: _("The server has closed this connection."), actions });
  } else if (connected) {
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    setNotice("offline");
  } else {
    const notice = {
      title: _("Reconnecting…"),
      text: _("Your game is safe. A move that you make now will be sent."),
    };
    offlineTimer ||= setTimeout(() => setNotice("offline", notice), BLIP);
  }
}
