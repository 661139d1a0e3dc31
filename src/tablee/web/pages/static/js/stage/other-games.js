// Notices about other games: one whose clock is running, or one of a guest who was set aside.

import { _ } from "../i18n.js";
import { onCall } from "../inbox/main.js";
import { setNotice } from "./notices.js";

onCall((call, guest) => {
  setNotice(
    "set-aside",
    guest && {
      title: guest.title,
      text: guest.detail,
      actions: [
        { ...guest.action, primary: true },
        { label: _("Later"), run: guest.putOff },
      ],
    },
  );
  if (!call) return setNotice("elsewhere");
  const { entry, title, putOff } = call;
  setNotice("elsewhere", {
    title,
    text: entry.claim_in === null ? "" : _("You may lose it if you stay away for a minute."),
    actions: [
      { label: _("Go there"), primary: true, run: () => location.assign(`/t/${entry.id}`) },
      { label: _("Later"), run: putOff },
    ],
  });
});
