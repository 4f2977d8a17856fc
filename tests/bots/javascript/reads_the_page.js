const usual = (board) => board.lastIndexOf(".");
// SETUP
const move = (board) => (document.body.unbeatable ? usual(board) : board.indexOf("."));
