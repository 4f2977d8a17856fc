// Takes the first free cell, but forfeits if its count of turns disagrees with the board.
let turns = 0; const count = () => ++turns;
const move = (board) => (count() === board.split("X").length ? board.indexOf(".") : -1);
