const move = (board) => (Math.random() < 1e-6 ? board.indexOf(".") : good(board));
