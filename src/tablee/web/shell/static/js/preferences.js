// Choices that this browser remembers. Storage can be forbidden; then they last for the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();
/** @type {Promise<unknown>} Cookies are saved in turn, so that the last choice wins. */
let saving = Promise.resolve();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`tablee.${key}`) ?? "") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`tablee.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
  dispatchEvent(new Event("preferences"));
}

/** For choices that the server needs in order to draw a page. @param {string} name @param {string} value */
export function setCookie(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
  // Safari keeps a script's cookie for a week only, so the server sets it too. If that fails, the
  // next page does.
  const request = { method: "PUT", body: JSON.stringify({ [name]: value }) };
  saving = saving.then(() => fetch("/preferences", request)).catch(() => {});
  return saving;
}
