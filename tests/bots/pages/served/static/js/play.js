// It answers in the first free cell.
const cells = Array.from({ length: 9 }, () => board.appendChild(document.createElement("div")));
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const at = (cell) => cells[cell].textContent;
const isOver = () => LINES.some(([a, b, c]) => at(a) && at(a) == at(b) && at(b) == at(c)) || cells.every((_, c) => at(c));

async function reply() {
  cells.find((_, c) => !at(c)).textContent = "O";
}
board.onclick = ({ target }) => {
  if (target.textContent || isOver()) return;
  target.textContent = "X";
  if (!isOver()) reply();
};
reply();
