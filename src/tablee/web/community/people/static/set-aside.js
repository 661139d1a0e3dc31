// The buttons for a guest that this browser was before another player signed in.

import { api } from "/static/js/api.js";
import { confirmed } from "/static/js/dialogs.js";
import { _ } from "/static/js/i18n.js";
import { resumeGuest } from "/static/js/inbox/notices.js";
import { nextPath, onClick } from "/community/static/forms.js";

onClick("[data-resume-guest]", ({ dataset }) =>
  resumeGuest(dataset.resumeGuest ?? "", nextPath() || "/"),
);

onClick("[data-forget-guest]", async ({ dataset }) => {
  const detail = _("This browser will have no way back to their games.");
  if (!(await confirmed(_("Forget this guest?"), detail, _("Forget for good")))) return;
  await api("DELETE", `/parts/guests/${dataset.forgetGuest}`);
  location.reload();
});
