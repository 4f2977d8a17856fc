// Takes the first free cell, but forfeits if its count of turns disagrees with the board.
import { count } from "./modern.js";

const move = (board) => (count() === board.split("X").length ? board.indexOf(".") : -1);
