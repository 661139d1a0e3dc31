// The home page.

import { guarded, post } from "../api.js";
import { find, findAll } from "../dom.js";
import { bindName, ensurePlayer } from "../player.js";
import { watchMyGames } from "./my-games.js";
import { NewTableForm } from "./new-table.js";

for (const form of findAll("form[data-game]")) {
  if (form instanceof HTMLFormElement) new NewTableForm(form);
}

const upload = find("#upload", HTMLInputElement);
upload.addEventListener(
  "change",
  guarded(async () => {
    const [file] = upload.files ?? [];
    await ensurePlayer();
    // Emptied, so that choosing the same file after mending it is a change again.
    const table = await post("/api/records", file).finally(() => (upload.value = ""));
    location.assign(`/t/${table.id}/replay`);
  }),
);

guarded(() => bindName(find("#name", HTMLInputElement)))();
watchMyGames();
