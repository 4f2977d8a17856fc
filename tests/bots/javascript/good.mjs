// SNIPPET

// The first of the best cells, so it never loses.
export function good(board) {
  const lines = ["012", "345", "678", "036", "147", "258", "048", "246"];
  function search(cells, me, you, floor, ceiling) {
    if (lines.some(([a, b, c]) => cells[a] === you && cells[b] === you && cells[c] === you)) return { score: -1 };
    let best;
    for (let cell = 0; cell < 9 && floor < ceiling; cell++) {
      if (cells[cell] !== ".") continue;
      cells[cell] = me;
      const score = -search(cells, you, me, -ceiling, -floor).score;
      cells[cell] = ".";
      if (!best || score > best.score) best = { cell, score };
      floor = Math.max(floor, score);
    }
    return best ?? { score: 0 };
  }
  const [me, you] = board.split(".").length % 2 ? "OX" : "XO";
  return search([...board], me, you, -1, 1).cell;
}
