// Any game's moves as steps: a card in hand if the move names one, then each word that is a choice.

/** @typedef {{id: string, word: string, label: string[], isCard: boolean}} Step */
/** @typedef {ReturnType<typeof choicesIn>} Choices */
/** @typedef {{card: string, at: number, words: string[]}} Spelling `words` are without the card */

/**
 * "play G7 at 4" becomes the card `G7`, then "at 4". A step's label has the words that led up to it.
 * @param {string[]} legal @param {string[]} hand @param {Choices} ever those of every move of the game
 * @returns {Map<string, Step[]>}
 */
export function stepsOf(legal, hand, ever) {
  const now = choicesOf(legal);
  const spellings = legal.map((move) => {
    const words = move.split(" ");
    // In "bid 2", the 2 is no card, though the hand may hold one.
    const at = words.findIndex(
      (word, index) =>
        hand.includes(word) &&
        hand.every((card) => ever(words, index).includes(card)) &&
        (index === 0 || now(words, index).every((each) => hand.includes(each))),
    );
    // A move may be the start of another, so its end is a choice like any word.
    return { card: words[at] ?? "", at, words: [...words.filter((_word, n) => n !== at), ""] };
  });
  const choices = choicesIn(spellings.map(({ card, words }) => [card, ...words]));
  return new Map(legal.map((move, index) => [move, path(move, spellings[index], choices)]));
}

/** @param {string[]} moves */
export const choicesOf = (moves) => choicesIn(moves.map((move) => move.split(" ")));

/** A function that gives the words that can follow the first few. @param {string[][]} sentences */
function choicesIn(sentences) {
  /** @type {Map<string, Set<string>>} */
  const after = new Map();
  const key = (/** @type {string[]} */ words, /** @type {number} */ at) =>
    JSON.stringify(words.slice(0, at));
  for (const words of sentences)
    words.forEach((word, at) =>
      after.set(key(words, at), (after.get(key(words, at)) ?? new Set()).add(word)),
    );
  return (/** @type {string[]} */ words, /** @type {number} */ at) => [
    ...(after.get(key(words, at)) ?? []),
  ];
}

/** @param {string} move @param {Spelling} spelling @param {Choices} choices */
function path(move, { card, at, words }, choices) {
  const isChoice = words.map((_word, index) => choices([card, ...words], index + 1).length > 1);
  let from = card && !isChoice.slice(0, at).includes(true) ? at : 0;
  /** @type {Step[]} */
  const steps = card
    ? [{ id: `card ${card}`, word: card, label: [...words.slice(0, from), card], isCard: true }]
    : [];
  words.forEach((word, index) => {
    if (!isChoice[index]) return;
    steps.push({
      id: `${index} ${word}`,
      word,
      label: words.slice(from, index + 1),
      isCard: false,
    });
    from = index + 1;
  });
  // A tap on a card only ever picks it up, even when there is nothing left to choose.
  if (card && steps.length === 1) {
    const last = words.length - 2;
    const [word, label] =
      last < from ? ["", move.split(" ")] : [words[last], words.slice(from, -1)];
    steps.push({ id: `${last} ${word}`, word, label, isCard: false });
  }
  return steps.length ? steps : [{ id: move, word: "", label: move.split(" "), isCard: false }];
}
