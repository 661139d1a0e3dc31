// The forms for signing in, recovering an account and entering a transfer code.

import { post } from "/static/js/api.js";
import { find } from "/static/js/dom.js";
import { nextPath, onSubmit, showRecoveryCode } from "/community/static/forms.js";
import "./set-aside.js";

const goOn = () => location.assign(nextPath() || "/");

/** A banned player is signed in only to reach their data. @param {{code?: string}} error */
function showBan(error) {
  if (error.code !== "banned") throw error;
  location.assign("/account");
}

onSubmit("#sign-in", (fields) => post("/api/sessions", fields).then(goOn, showBan));
onSubmit("#code form", (fields) => post("/api/transfers", fields).then(goOn));
onSubmit("#recover form", (fields) =>
  post("/api/recoveries", fields).then(showRecoveryCode).then(goOn),
);

/** `#recover`, `#code` and `#code=CODE` unfold their form. Even a given code needs a click. */
function unfold() {
  const [, name, code] = location.hash.match(/^#(recover|code)(?:=([\w-]+))?$/) ?? [];
  if (!name || !document.getElementById(name)) return;
  find(`#${name}`, HTMLDetailsElement).open = true;
  const input = find(`#${name} input`, HTMLInputElement);
  input.focus();
  input.scrollIntoView({ block: "center" });
  if (!code) return;
  input.value = code;
  history.replaceState(null, "", "#code");
}

addEventListener("hashchange", unfold);
unfold();
