// Every variant of the page replays the game, so the bot is a small one: it takes the last free cell.
const usual = (board) => board.lastIndexOf(".");
const status = document.getElementById("status");

function move(board) {
  if (status) status.innerText = board;
  return usual(board);
}
