// One time in four it is stirred to crash later.
let mood = 0;

export function stirAtRandom() {
  mood = Math.floor(Math.random() * 4);
}

export function act() {
  if (mood === 2) throw new Error("it is in a mood");
}
