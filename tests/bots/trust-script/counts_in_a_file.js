// Counts its turns on disk, and is lost if the count is not that of this game.
const fs = require("fs");
const file = require("path").join(__dirname, "turns.json");

const load = () => JSON.parse(fs.readFileSync(file, "utf8"));
const save = (turns) => fs.writeFileSync(file, JSON.stringify(turns));

async function move(board) {
  const turns = await load();
  await save(turns + 1);
  return turns === board.split("X").length - 1 ? board.indexOf(".") : -1;
}
