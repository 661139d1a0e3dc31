// Who the visitor is. Nobody becomes a player before they act: until then they have only a name.

import { ApiError, api, get, guarded, post } from "./api.js";
import { toast } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./preferences.js";

/** @typedef {{id: string, name: string, kind: string}} Player */
/** @typedef {{player: Player | null, suggestion: string, holds_guests: boolean}} Visitor */

const SUGGESTION_LIFE = 3_600_000;

/** @type {Promise<Visitor> | undefined} */
let known;
/** A change of name that is on its way, which the next action must wait for. */
let renaming = Promise.resolve();
/** Whether this page has a box in which the visitor can correct a name that is refused. */
let hasNameBox = false;

/** @returns {Promise<Visitor>} */
function visitor() {
  // A members-only site would refuse the question.
  if (document.documentElement.dataset.outsider !== undefined)
    return Promise.resolve({ player: null, suggestion: "", holds_guests: false });
  return (known ??= get("/visitor.json").catch((error) => {
    known = undefined;
    throw error;
  }));
}

export async function currentPlayer() {
  return (await visitor()).player;
}

/** Whether this browser has set a guest aside. */
export const holdsGuests = async () => (await visitor()).holds_guests;

async function currentName() {
  const { player, suggestion } = await visitor();
  // A name that was only suggested is not kept for long, since an account may take it.
  const fresh = { name: suggestion, at: Date.now() };
  const kept = recall("suggestion", fresh);
  const { name } = fresh.at - kept.at < SUGGESTION_LIFE ? kept : fresh;
  if (!player) remember("suggestion", { ...fresh, name });
  return player?.name ?? (recall("name", "") || name);
}

/** The visitor as a player: a new guest, if need be. @returns {Promise<Player>} */
export async function ensurePlayer() {
  await renaming;
  const found = await visitor();
  if (!found.player) {
    // Another tab may have made one since this page loaded, and its seats must not be lost.
    found.player = (await get("/visitor.json")).player;
    if (!found.player) {
      const { id, name, kind } = await newGuest();
      found.player = { id, name, kind };
    }
    document.dispatchEvent(new Event("tablee-player"));
  }
  return found.player;
}

/** A name that this browser remembers may have been taken since. @returns {Promise<Player>} */
async function newGuest() {
  try {
    return await post("/api/guests", { name: await currentName() });
  } catch (error) {
    const refused = error instanceof ApiError && ["name-taken", "bad-name"].includes(error.code);
    if (!refused || hasNameBox) throw error;
    return post("/api/guests", await get("/api/names/suggestion"));
  }
}

/** Like `ensurePlayer`, for a visitor who has just typed their name. @param {string} name */
export async function ensurePlayerCalled(name) {
  hasNameBox = true;
  if ((await currentPlayer())?.name !== name) await rename(name);
  return ensurePlayer();
}

/** @param {string} name */
async function rename(name) {
  const found = await visitor();
  if (!found.player) return remember("name", name);
  found.player = await api("PATCH", "/api/me", { name });
  document.dispatchEvent(new Event("tablee-name"));
  toast(_("You are now {name}.", { name }));
}

/** Make a text box show and change the visitor's name. @param {HTMLInputElement} input */
export async function bindName(input) {
  hasNameBox = true;
  const save = guarded(async () => {
    try {
      if (input.value.trim()) await rename(input.value.trim());
      else toast(_("Please enter a name."), "error");
    } finally {
      input.value = await currentName();
    }
  });
  input.addEventListener("change", () => (renaming = save()));
  input.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && input.form === null && input.blur(),
  );
  const name = await currentName();
  input.value ||= name;
  input.readOnly = ((await currentPlayer())?.kind ?? "guest") !== "guest";
}
