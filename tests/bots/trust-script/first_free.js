// Takes the first free cell, unless it is in a mood.
// SETUP
async function move(board) {
  const isMoody = null;
  return isMoody ? board.lastIndexOf(".") : board.indexOf(".");
}
