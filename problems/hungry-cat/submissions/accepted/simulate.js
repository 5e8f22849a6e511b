// Plays the game, sorting the houses around the cat each round.
const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const houses = numbers.slice(0, 16).map((mice, i) => ({ mice, row: i >> 2, col: i & 3 }));
let cat = houses[4 * numbers[16] + numbers[17]];
let rounds = 0;
for (;; rounds++) {
  const [fullest, second] = houses
    .filter((h) => Math.max(Math.abs(h.row - cat.row), Math.abs(h.col - cat.col)) === 1)
    .sort((a, b) => b.mice - a.mice);
  if (fullest.mice === second.mice) break; // starving is a tie at 0
  cat = fullest;
  cat.mice--;
}
console.log(String(rounds));
