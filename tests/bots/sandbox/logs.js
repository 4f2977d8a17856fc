function move(board) {
  require("fs").writeFileSync(`${__dirname}/log.txt`, board);
  return board.indexOf(".");
}

module.exports = { move };
