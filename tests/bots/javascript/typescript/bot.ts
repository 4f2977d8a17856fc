// Takes the first free cell, by way of most that TypeScript adds to JavaScript.
import { Cells, Chooser, Mark, Rank, Rules } from "./index";
import type { Nothing } from "a-package-of-types";
import { AlsoNothing } from "./only-declared";

declare const elsewhere: Nothing | AlsoNothing;

abstract class Player {
  protected abstract readonly first: number;
  abstract choose(): number;
  constructor(public readonly cells: Cells) {}
}

class Bot<T extends object = {}> extends Player implements Chooser<number>, Player {
  protected override readonly first = this.rank - Rank.Last;
  private spare?: T;
  #seen!: number;
  [key: string]: unknown;

  constructor(cells: Cells, private rank: Rank = Rank.Last) {
    super(cells);
  }

  public choose(this: Bot<T>, from?: number): number {
    let cell!: number;
    cell = <number>this.cells.findIndex((mark): boolean => Rules.isFree(mark), from)!;
    return (cell satisfies number) + this.first + (Rank[1] === "Second" ? 0 : NaN);
  }
}

export function move(board: string): number;
export function move(board: string, unused?: never): number {
  return new Bot<{}>([...board] as Mark[]).choose();
}

if (require.main === module) throw new Error("it is no game");
