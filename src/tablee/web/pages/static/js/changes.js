/**
 * A copy of `before` with the server's changes: `+NAME` lengthens a list, and `~NAME` changes
 * an object in the same way.
 * @template {object} T @param {T} before @param {Record<string, any>} changes @returns {T}
 */
export function changed(before, changes) {
  /** @type {any} */
  const after = { ...before };
  for (const [key, value] of Object.entries(changes)) {
    const name = key.slice(1);
    if (key[0] === "+") after[name] = after[name].concat(value);
    else if (key[0] === "~") after[name] = changed(after[name], value);
    else after[key] = value;
  }
  return after;
}
