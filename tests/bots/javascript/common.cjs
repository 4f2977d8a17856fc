let turns = 0;
exports.count = () => ++turns;
exports.flat = (grid) => grid.flat().map((mark) => mark ?? ".").join("");
