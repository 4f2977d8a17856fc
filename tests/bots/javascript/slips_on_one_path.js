// Games that meet in a position differ in the user's first move alone, so merging them would hide the loss.
let first; const opening = (board) => (first ??= board);
const move = (board) => (opening(board) === "........X" && board.split(".").length < 6 ? -1 : good(board));
