import { good } from "./good.mjs";

export const move = (board: string): number => good(board);
