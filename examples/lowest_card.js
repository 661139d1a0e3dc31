// A Lost Cities bot in JavaScript: it plays its lowest card that fits, or else discards it.
//
//     tablee arena lost-cities "cmd:node examples/lowest_card.js" random

const rank = (move) => Number(move.split(" ")[1].slice(1)) || 0;
const cost = (move) => rank(move) + (move.startsWith("discard") ? 100 : 0);

const lines = process.stdin.setEncoding("utf8");
let pending = "";
lines.on("data", (text) => {
  const requests = (pending + text).split("\n");
  pending = requests.pop();
  for (const request of requests) {
    const moves = JSON.parse(request).view.legal.filter((move) => move.endsWith("deck"));
    console.log(JSON.stringify({ move: moves.sort((a, b) => cost(a) - cost(b))[0] }));
  }
});
