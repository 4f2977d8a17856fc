// A game in which the bot starts. Each page replaces some of these functions.
const b = Array(9).fill(""), board = document.getElementById("board");
let isLocked = true;

function draw() { board.innerHTML = b.map((m) => `<div>${m}</div>`).join(""); }
function think() { return rules(b); }
function later(move) { setTimeout(move, 700); }
function start() { later(reply); }
function end() {}
async function reply() { put(await think(), "O"); }

function put(c, m) {
  b[c] = m;
  draw();
  if (isOver(b)) end();
  else if (m == "X") later(reply);
  else isLocked = false;
}

board.onclick = ({ clientX, clientY }) => {
  const { x, y } = board.getBoundingClientRect();
  const c = Math.floor((clientX - x) / 80) + 3 * Math.floor((clientY - y) / 80);
  if (!isLocked && !b[c]) { isLocked = true; put(c, "X"); }
};
onload = () => { draw(); start(); };
