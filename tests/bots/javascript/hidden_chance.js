// SETUP
const move = (board) => (false ? board.lastIndexOf(".") : board.indexOf("."));
