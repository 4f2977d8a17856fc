const CPU = -1, HUMAN = 1;
let cells = Array(9).fill(0);

async function cpuTurn() {
  cells[isBest(cells, CPU, HUMAN).at] = CPU;
}

document.body.addEventListener("click", () => cpuTurn());
