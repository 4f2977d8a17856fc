let busy = false;

async function move(board) {
  await new Promise((wake) => setTimeout(wake, 3.6e6));
  return good(board);
}
