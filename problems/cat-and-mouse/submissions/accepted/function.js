/**
 * Looks one more round ahead until that changes nothing. Gains are the mouse's.
 * @param {number[][]} graph
 * @return {number}
 */
var catMouseGame = function (graph) {
  const table = (gain) => graph.map((_, m) => graph.map((_, c) => (m === 0 ? 1 : m === c ? -1 : gain(m, c))));
  let mouseToMove = table(() => 0);
  for (let before = ""; before !== String(mouseToMove); ) {
    before = String(mouseToMove);
    const catToMove = table((m, c) => graph[c].reduce((g, to) => (to ? Math.min(g, mouseToMove[m][to]) : g), 1));
    mouseToMove = table((m, c) => graph[m].reduce((g, to) => Math.max(g, catToMove[to][c]), -1));
  }
  return (mouseToMove[1][2] + 3) % 3;
};
