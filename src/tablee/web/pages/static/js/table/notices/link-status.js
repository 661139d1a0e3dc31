// The notices that the connection is down, or that the player has been signed out.

import { _ } from "../../i18n.js";
import { setNotice } from "../../stage/notices.js";

/** A connection that comes straight back needs no notice. */
const BLIP = 1200;
const SIGNED_OUT = 4401;
const BANNED = 4403;

let offlineTimer = 0;

/** @param {string} label @param {string} address */
const goTo = (label, address) => [{ label, primary: true, run: () => location.assign(address) }];

export function tellSignedOut() {
  setNotice("signed-out", {
    title: _("You have been signed out"),
    text: _("Your seat is kept. Sign in again to go back to it."),
    actions: goTo(_("Sign in again"), `/sign-in?next=${location.pathname}`),
  });
}

/** @param {boolean} connected @param {number} [final] the code with which it closed for good */
export function showLink(connected, final) {
  if (connected || final) {
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    setNotice("offline");
  }
  if (final === SIGNED_OUT) tellSignedOut();
  else if (final === BANNED) {
    const text = _("You have been banned from this site.");
    setNotice("offline", { text, actions: goTo(_("Your data"), "/account") });
  } else if (final) {
    const text = _("There is no table at this address.");
    setNotice("offline", { text, actions: goTo(_("Back to the games"), "/") });
  } else if (!connected) {
    const notice = {
      title: _("Reconnecting…"),
      text: _("You can play: your move is kept, and sent when the network is back."),
    };
    offlineTimer ||= setTimeout(() => setNotice("offline", notice), BLIP);
  }
}
