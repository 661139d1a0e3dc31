// The pages of the deal of the day and of a deal that was sent.

import { post } from "/static/js/api.js";
import { bindName, ensurePlayer } from "/static/js/player.js";
import "/static/js/sharing.js";
import { onClick } from "/community/static/forms.js";
import "./send.js";

/** @param {string} path a route that answers with a table @param {unknown} [body] */
async function sitDown(path, body) {
  await ensurePlayer();
  location.assign(`/t/${(await post(path, body)).id}`);
}

const nameBox = document.querySelector("input#name");
if (nameBox instanceof HTMLInputElement) bindName(nameBox);
onClick("[data-play]", ({ dataset }) => sitDown(dataset.play ?? ""));
onClick("[data-practise]", ({ dataset }) =>
  sitDown(`/api/tables/${dataset.practise}/retry`, { level: "expert" }),
);
