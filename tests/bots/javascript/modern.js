let turns = 0;
export const count = () => ++turns, flat = (grid) => grid.flat().map((mark) => mark ?? ".").join("");
