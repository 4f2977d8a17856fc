export { Cells, Chooser, Mark, Rank, Rules } from "./marks.js";
export type { Cells as Row } from "./marks";
