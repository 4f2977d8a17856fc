function move(board) {
  if (board === "X........") return null.cell;
  if (board === ".X.......") return [0, 1];
  if (board === "..X......") return { mood: true };
  while (board === "...X.....");
  return good(board);
}
