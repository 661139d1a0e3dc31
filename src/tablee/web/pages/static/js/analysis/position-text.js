// A position's text as fields that can be changed. Only the server knows what they may hold.

export class PositionText {
  /** @type {Map<string, string[]>} */
  #fields = new Map();

  /** @param {string} text */
  constructor(text) {
    const [game, ...fields] = text.replace(/[\s,]/g, "").split("_");
    this.game = game.toLowerCase();
    for (const field of fields.filter(Boolean)) {
      const [name, ...items] = field.split(".");
      this.#fields.set(name.toLowerCase(), items);
    }
  }

  get names() {
    return [...this.#fields.keys()];
  }

  /** @param {string} name */
  get(name, index = 0) {
    return this.#fields.get(name)?.[index] ?? "";
  }

  /** @param {string} name @param {number} index @param {string} value */
  set(name, index, value) {
    const items = this.#fields.get(name) ?? [];
    while (items.length <= index) items.push("");
    this.#fields.set(name, items.with(index, value));
  }

  /** @param {string} name @param {number} most items */
  shorten(name, most) {
    this.#fields.get(name)?.splice(most);
  }

  /** @param {string[]} names */
  drop(names) {
    for (const name of names) this.#fields.delete(name);
  }

  /** The codes of the cards in one item. @param {string} name @param {number} index */
  cards(name, index) {
    const codes =
      this.get(name, index)
        .toLowerCase()
        .match(/[a-z](\d+|x)?/g) ?? [];
    return codes.map((code) => code[0].toUpperCase() + code.slice(1));
  }

  toString() {
    const fields = [...this.#fields].map(([name, items]) =>
      [name, ...items].join(".").replace(/\.+$/, ""),
    );
    return [this.game, ...fields.filter((field) => field.includes("."))].join("_");
  }
}
