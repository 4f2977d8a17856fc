const first = (board) => board.indexOf(".");
if (typeof window === "undefined") module.exports = { first };
else window.first = first;
