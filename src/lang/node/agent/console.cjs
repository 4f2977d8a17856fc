// Runs a console game from one wait for input to the next.
//
// A game's state is all that has gone into it. To go back, it is loaded afresh and given the same lines and dice in
// silence, which costs little since its long calls are recalled.
"use strict";

const { randomUUID } = require("node:crypto");
const calls = require("./calls.cjs");
const chance = require("./chance.cjs");
const { dice } = require("./dice.cjs");
const fixtures = require("./fixtures.cjs");
const host = require("./host.cjs");
const { config, exit, giveUp, now, requests, send, sendBusy, sendSoon } = require("./messages.cjs");
const modules = require("./modules.cjs");
const terminals = require("./terminal.cjs");
const timers = require("./timers.cjs");
const { cut, describe } = require("./values.cjs");

/**
 * @typedef {{from: number, lines: string[], dice: [import("./dice.cjs").Cast], max_bytes: number, histories?: string[]}} Request
 * Once it is played, it also holds the history at each of its waits.
 */

const KEPT_OUTPUT = 256 * 1024;
/** Even if each is escaped, this many characters fit on a line of the protocol. */
const PIECE = 64 * 1024;
/** A game that is over, and still asks this often, cannot be stopped. */
const MOST_THROWS = 1000;
/** Past so many ways through one turn that are not seen to end alike, or so many turns in all, the dice are not followed. */
const [MOST_WAYS, MOST_TURNS] = [64, 200_000];
const TOO_MANY = "its random choices make too many different games";
/** What the process holds when the game has nothing under way. */
const AT_REST = ["Immediate", "PipeWrap", "TTYWrap"];
const { getActiveResourcesInfo } = process;

/** Unwinds a game that is over. Its own `catch` clauses were rewritten to pass this on. */
const OVER = new Error("the game is over");

const incoming = requests();
let turnsThatDrew = 0;

/** @returns {Request} */
const nextRequest = () => incoming.next().value ?? exit(0);

class Game {
  terminal = terminals.open();
  /** The exchanges of this line of play. All but the last have been answered before. */
  #exchanges;
  #index = 0;
  /** How many lines of the present exchange have been typed. */
  #typed = 0;
  /** The lines and the dice up to the latest wait. */
  #history = "";
  #isRepeatable = true;
  #output = "";
  #printed = 0;
  /** @type {number | null} */
  #typedAt = null;
  #throws = 0;
  #isExiting = false;
  /** How it ended. @type {unknown} */
  #end = null;
  /** The exchanges of the game that is to take its place. @type {Request[] | null} */
  #successor = null;

  /** @param {Request[]} exchanges */
  constructor(exchanges) {
    this.#exchanges = exchanges;
  }

  get isOver() {
    return Boolean(this.#end ?? this.#successor);
  }

  get #request() {
    return this.#exchanges[this.#index];
  }

  get #isReplaying() {
    return this.#index < this.#exchanges.length - 1;
  }

  /** Plays until another game is asked for, and gives that. */
  async play() {
    dice.cast(this.#request.dice[0]);
    chance.take();
    this.#startTurn();
    this.#attempt(() => modules.runAsMain(config.path));
    for (await this.#comeToRest(); !this.isOver; await this.#comeToRest()) {
      this.#attempt(() => this.terminal.type(this.readLine()));
    }
    if (this.#isReplaying && this.#end) giveUp("needs_terminal", "it plays otherwise when it is given the same lines again");
    if (this.#end) this.#answer(this.#end);
    // What it has left to do comes to nothing.
    await timers.letWorkFinish();
    return /** @type {Request[]} */ (this.#successor);
  }

  /** @param {() => unknown} work */
  async #attempt(work) {
    try {
      await work();
    } catch (error) {
      this.crash(error);
    }
  }

  async #comeToRest() {
    const isCalm = await timers.fireWithin(() => (this.isOver ? -1 : this.terminal.patience));
    if (this.isOver) return;
    const underWay = getActiveResourcesInfo().find((kind) => !AT_REST.includes(kind));
    if (underWay) this.refuse(`it waits for a ${underWay}`);
    if (!isCalm) this.refuse("it has a timer running while it waits for input");
    if (!this.terminal.isListening) this.#attempt(() => this.exit());
    else if (this.terminal.takesKeys) this.refuse("it reads single keys");
  }

  /** Throws once the game is over. */
  check() {
    if (!this.isOver) return;
    if (++this.#throws > MOST_THROWS) giveUp("needs_terminal", "it goes on whatever is thrown at it");
    throw OVER;
  }

  /** @param {string} cause @returns {never} */
  refuse(cause) {
    this.check();
    return giveUp("needs_terminal", cause);
  }

  /** @returns {never} */
  exit() {
    this.check();
    const listeners = this.#isExiting ? [] : host.listenersOf("exit");
    this.#isExiting = true;
    for (const listener of listeners) listener(0);
    this.#end ??= "exited";
    throw OVER;
  }

  /** @param {unknown} error */
  crash(error) {
    if (this.isOver) return;
    if (["uncaughtException", "unhandledRejection"].some((event) => host.listenersOf(event).length)) this.refuse("it handles its own crashes");
    const crashed = describe(error);
    if (!this.#isReplaying) this.#output += `${crashed}\n`;
    this.#end = { crashed };
  }

  /** @param {string} text */
  print(text) {
    this.check();
    calls.noticeOutput();
    if (this.#isReplaying) return;
    this.#output += text;
    if (this.#output.length > 2 * KEPT_OUTPUT) this.#output = this.#output.slice(-KEPT_OUTPUT);
    if ((this.#printed += text.length) > this.#request.max_bytes) this.#end = "flooded";
    this.check();
  }

  readLine() {
    this.check();
    const histories = (this.#request.histories ??= []);
    this.#history = histories[this.#typed] ??= this.#history + this.#luck(dice.path);
    while (this.#typed === this.#request.lines.length) {
      if (this.#isReplaying) sendBusy();
      else this.#answer("waiting");
      this.check();
      [this.#index, this.#typed] = [this.#index + 1, 0];
      dice.cast(this.#request.dice[0]);
    }
    const line = this.#request.lines[this.#typed++];
    this.#history += JSON.stringify(line);
    if (!this.#isReplaying) {
      this.#sendOutput();
      send("typed", null);
      this.#typedAt = now();
    }
    this.#startTurn();
    return line;
  }

  #startTurn() {
    timers.startCounting();
    const history = () => (this.#isRepeatable && !chance.hasNoticed() ? this.#history + this.#luck() : null);
    calls.startTurn(history, !this.#isReplaying && Boolean(this.#request.dice[0].script));
  }

  /** How the dice of this exchange have fallen. @param {string} [path] The same for all ways through a loop. */
  #luck(path) {
    const { followed, count, unfollowed, overran } = dice.report();
    if (!count) return "";
    const { script, seed, lean } = this.#request.dice[0];
    const taken = script ? followed.map(([option]) => option) : [seed, lean];
    return `(${this.#typed} ${script && path !== undefined && !unfollowed && !overran ? path : `${count}: ${taken}`})`;
  }

  #sendOutput() {
    const text = this.#output.slice(-KEPT_OUTPUT);
    [this.#output, this.#printed] = ["", 0];
    for (let start = 0; start < text.length; start += PIECE) sendSoon("printed", cut(text.slice(start), PIECE));
  }

  /** Ends the exchange, and takes the next. @param {unknown} end */
  #answer(end) {
    const seconds = this.#typedAt && now() - this.#typedAt + calls.secondsSpared();
    if (end === "waiting" && dice.path && (dice.ways > MOST_WAYS || ++turnsThatDrew > MOST_TURNS)) dice.note(TOO_MANY);
    const [draws, noticed] = [dice.report(), chance.take()];
    // A replay does not name its states alike, so it would take other options where the script has ended.
    if (this.#request.dice[0].script) this.#request.dice = [{ script: draws.followed.map(([option]) => option) }];
    if (noticed) [this.#history, this.#isRepeatable] = [randomUUID(), false];
    const state = end === "waiting" ? `after ${this.#history}` : "";
    this.#sendOutput();
    const rewinds = this.#isRepeatable ? "anywhere" : "to_start";
    send("played", [{ end, state, draws: { ...draws, unfollowed: noticed ?? draws.unfollowed }, seconds, rewinds }]);

    const request = nextRequest();
    this.#typedAt = null;
    if (end === "waiting" && request.from === this.#exchanges.length) this.#exchanges.push(request);
    else this.#successor = [...this.#exchanges.slice(0, request.from), request];
  }
}

async function serve() {
  /** @type {Game} */
  let game;
  dice.install(globalThis);
  fixtures.label(dice.openNumbers, "open numbers.instances");
  calls.install({ check: () => game.check(), surroundings: () => game.terminal.settings });
  chance.install();
  timers.install((error) => game.crash(error));
  terminals.install({ print: (text) => game.print(text), readLine: () => game.readLine(), refuse: (cause) => game.refuse(cause) });
  host.install(() => game.exit());
  modules.install((cause) => game.refuse(cause));
  await modules.warmUp();
  require("node:module").syncBuiltinESMExports();
  fixtures.install();

  for (let exchanges = [nextRequest()]; ; exchanges = await game.play()) {
    for (const part of [host, timers, modules]) part.reset();
    fixtures.restore();
    game = new Game(exchanges);
  }
}

module.exports = { serve };
