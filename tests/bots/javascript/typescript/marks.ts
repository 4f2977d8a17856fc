export enum Mark {
  Free = ".",
  Cross = "X",
  Nought = "O",
}
export const enum Rank { First, Second, Last = Second + 1 }
export type Cells = readonly Mark[];
export interface Chooser<T> {
  choose(): T;
}
export namespace Rules {
  export const isFree = (mark?: Mark): mark is Mark.Free => mark === Mark.Free;
}
