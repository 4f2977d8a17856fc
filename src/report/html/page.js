// Replays games and walks the graph that the analysis embedded. No rule of the game is known here.

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
const element = (tag, text, className = "") => Object.assign(document.createElement(tag), { textContent: text, className });

/** The mark of the move with this index, in the games of `holder`. @type {(holder: HTMLElement, index: number) => string} */
const markIn = (holder, index) => String(holder.dataset.marks)[index % 2];

/** @type {string[]} */
const NAMES = JSON.parse(String(document.body.dataset.names));

/** What the reader calls a cell. Here and in the page's data, cells count from 1. @type {(cell: number) => string} */
const nameOf = (cell) => NAMES[cell - 1];

/** @type {(text: string | undefined) => number[]} */
const readCells = (text) => (text ? text.split(" ").map(Number) : []);

/** Unlike `disabled`, this leaves a button its focus. @type {(button: HTMLElement, enabled: boolean) => void} */
const enable = (button, enabled) => button.setAttribute("aria-disabled", String(!enabled));

/** Adds the buttons that step through a figure's game. @param {HTMLElement} figure */
function addReplay(figure) {
  const game = readCells(figure.dataset.game);
  const line = readCells(figure.dataset.line);
  const at = Number(figure.dataset.at);
  const [board] = all(figure, ".board");
  const annotated = [...board.children];
  const counter = element("span", "", "faint");
  const [start, back, forward] = ["⇤", "←", "→"].map((arrow) => element("button", arrow));
  let shown = at;

  /** @param {number} count */
  function show(count) {
    shown = Math.max(0, Math.min(game.length, count));
    const cells = annotated.map((_, index) => {
      const move = game.slice(0, shown).indexOf(index + 1);
      if (move < 0) return element("i", nameOf(index + 1));
      const mark = element("b", markIn(figure, move), move === at ? "losing" : move === shown - 1 ? "latest" : "");
      mark.classList.toggle("line", shown === game.length && line.includes(index + 1));
      return mark;
    });
    board.replaceChildren(...(shown === at ? annotated : cells));
    board.ariaLabel = `Board after the moves ${game.slice(0, shown).map(nameOf).join(" ")}`;
    const move = shown ? `Move ${shown} of ${game.length}: ${markIn(figure, shown - 1)} on ${nameOf(game[shown - 1])}` : "The start";
    counter.textContent = shown === game.length ? `${move}. ${figure.dataset.result}.` : move;
    enable(start, shown > 0);
    enable(back, shown > 0);
    enable(forward, shown < game.length);
  }

  Object.assign(start, { ariaLabel: "To the start", onclick: () => show(0) });
  Object.assign(back, { ariaLabel: "One move back", onclick: () => show(shown - 1) });
  Object.assign(forward, { ariaLabel: "One move on", onclick: () => show(shown + 1) });
  const actions = element("p", "", "actions");
  actions.append(start, back, forward);
  counter.ariaLive = "polite";
  board.after(actions, counter);
  show(at);
}

/** @typedef {{outcome: string, beatable: boolean, ending: string, step: number, fault: number, line: number[], chances?: number[], moves: Map<number, number>}} GameNode */

/** Reads the format that `playground.rs` describes. @type {(text: string) => GameNode[]} */
const readGraph = (text) =>
  text.split(";").map((node) => {
    const [head, ...moves] = node.split(" ");
    const [, step, fault, line = "", chances] = head.match(/^...(\d*)(?:!(\d+))?(?:=(\d+))?(?:~(.+))?$/) ?? [];
    return {
      outcome: { w: "win", d: "draw" }[head[0]] ?? "loss",
      beatable: head[1] === "*",
      ending: head[2],
      step: Number(step),
      fault: Number(fault ?? -1),
      line: Array.from(line, Number),
      chances: chances?.split(",").map(Number),
      moves: new Map(moves.map((move) => [Number(move[0]), Number(move.slice(1))])),
    };
  });

/** One of `options`, each with its weight. @type {(options: number[], weights?: number[]) => number} */
function pick(options, weights = options.map(() => 1)) {
  let rest = Math.random() * weights.reduce((sum, weight) => sum + weight);
  return options.find((_, index) => (rest -= weights[index]) < 0) ?? options[0];
}

/** By the robot's ending. @type {Record<string, string>} */
const RESULTS = { l: "You win!", f: "The bot fails to move.", d: "It is a draw.", w: "The bot wins.", "-": "This position was not played, so its answer is not known." };

/** The rows and columns by which each key moves the focus. @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Makes a 3x3 board one Tab stop: arrows move about it, and a cell's name plays there.
 * Gives a function that forgets a half-typed name.
 * @type {(section: HTMLElement, buttons: HTMLElement[]) => () => void}
 */
function addKeys(section, buttons) {
  const spellings = NAMES.map((name) => name.toLowerCase().replaceAll(",", ""));
  let typed = "";

  /** @param {string} key */
  function type(key) {
    typed = [typed + key, key].find((text) => spellings.some((spelling) => spelling.startsWith(text))) ?? "";
    const button = buttons[spellings.indexOf(typed)];
    if (!button) return;
    typed = "";
    button.focus();
    button.click();
  }

  /** @type {(from: number, step: number[]) => void} */
  function move(from, [down, across]) {
    const [row, column] = [Math.floor(from / 3) + down, (from % 3) + across];
    if (column >= 0 && column < 3) buttons[3 * row + column]?.focus();
  }

  /** Within a name, these keys press no button. @param {KeyboardEvent} event */
  const isASeparator = (event) => typed !== "" && [" ", "Enter"].includes(event.key);

  section.onkeydown = (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const focused = buttons.findIndex((button) => button === event.target);
    if (/^[^\s,]$/.test(event.key)) type(event.key.toLowerCase());
    else if (isASeparator(event)) event.preventDefault();
    else if (![",", "Shift"].includes(event.key)) typed = "";
    if (focused >= 0 && event.key in ARROWS) {
      event.preventDefault();
      move(focused, ARROWS[event.key]);
    }
  };
  // Some browsers press a button when the space bar comes up.
  section.onkeyup = (event) => void (isASeparator(event) && event.preventDefault());
  /** @type {(stop: HTMLElement) => void} */
  const makeTabStop = (stop) => buttons.forEach((button) => (button.tabIndex = button === stop ? 0 : -1));
  buttons.forEach((button) => (button.onfocus = () => makeTabStop(button)));
  makeTabStop(buttons[0]);
  return () => (typed = "");
}

/** @param {HTMLElement} section */
function addPlayground(section) {
  const steps = String(section.dataset.steps).split(" ");
  const buttons = all(section, "[data-cell]");
  const [status, undo, restart, roll] = ["#status", "#undo", "#restart", "#roll"].map((id) => all(section, id)[0]);
  /** @type {GameNode[]} */
  let graph = [];
  /** The moves so far; 0 stands for a forfeit. @type {number[]} */
  let game = [];
  let first = "";
  const chosen = () => all(section, "input:checked")[0];
  const forgetTyping = addKeys(section, buttons);
  /** @type {(index: number) => string} */
  const markOf = (index) => markIn(chosen(), index);
  /** Whether the robot makes the move with this index. @type {(index: number) => boolean} */
  const isRobots = (index) => (index % 2 === 0) === (first === "robot");

  /** @type {(moves: number[]) => GameNode} */
  const nodeAfter = (moves) => moves.reduce((node, cell) => graph[node.moves.get(cell) ?? -1] ?? node, graph[graph.length - 1]);
  /** @type {(moves: number[]) => number[]} */
  const options = (moves) => {
    const node = nodeAfter(moves);
    return moves.includes(0) ? [] : [...node.moves.keys(), ...(node.ending === "f" && node.moves.size ? [0] : [])];
  };
  /** @type {(moves: number[]) => boolean} */
  const isForced = (moves) => isRobots(moves.length) && options(moves).length === 1;
  const lastChoice = () => game.findLastIndex((_, index) => !isForced(game.slice(0, index)));

  /** @param {number[]} moves */
  function go(moves) {
    forgetTyping();
    game = isForced(moves) ? [...moves, ...options(moves)] : moves;
    const node = nodeAfter(game);
    const open = options(game);
    const robotPicks = isRobots(game.length) && open.length > 0;
    buttons.forEach((button, index) => drawCell(button, index + 1, open.includes(index + 1), robotPicks));
    const turn = robotPicks
      ? `It may play any dashed cell${open.includes(0) ? ", or fail to move" : ""}. Choose for it, or let it pick.`
      : `Your move, as ${markOf(game.length)}.`;
    status.textContent = `${latestReply()} ${open.length ? turn : RESULTS[node.ending]}`.trim();
    const fault = all(section, `[data-fault-of="${first}"]`)[node.fault];
    all(section, "[data-fault-of]").forEach((each) => (each.hidden = each !== fault));
    roll.hidden = !robotPicks;
    enable(undo, lastChoice() >= 0);
  }

  /** @type {(button: HTMLElement, cell: number, isOpen: boolean, robotPicks: boolean) => void} */
  function drawCell(button, cell, isOpen, robotPicks) {
    const move = game.indexOf(cell);
    const next = nodeAfter([...game, cell]);
    const outlook = isOpen ? `${next.outcome}${next.beatable ? " ★" : ""}` : "";
    button.textContent = move >= 0 ? markOf(move) : `${nameOf(cell)}\n${outlook}`.trim();
    button.ariaLabel = `Cell ${nameOf(cell)}: ${move >= 0 ? markOf(move) : outlook.replace(" ★", ", and it can be beaten") || "free"}`;
    button.className = move >= 0 ? (move === game.length - 1 ? "marked latest" : "marked") : isOpen && robotPicks ? "option" : "";
    button.classList.toggle("line", nodeAfter(game).line.includes(cell));
    enable(button, isOpen);
  }

  function latestReply() {
    const cell = game.at(-1);
    if (!cell || !isRobots(game.length - 1)) return "";
    const { step } = nodeAfter(game.slice(0, -1));
    return `The bot played ${nameOf(cell)}${step ? `, by step ${step} (${steps[step - 1]})` : ""}.`;
  }

  function begin() {
    graph = readGraph(String(chosen().dataset.graph));
    first = String(chosen().getAttribute("value"));
    go([]);
  }

  buttons.forEach((button, index) => (button.onclick = () => options(game).includes(index + 1) && go([...game, index + 1])));
  undo.onclick = () => lastChoice() >= 0 && go(game.slice(0, lastChoice()));
  roll.onclick = () => {
    go([...game, pick(options(game), nodeAfter(game).chances)]);
    (buttons[options(game)[0] - 1] ?? undo).focus();
  };
  restart.onclick = section.onchange = begin;
  // On the way back to a page, a browser may change the choice without a `change` event.
  window.addEventListener("pageshow", () => chosen().getAttribute("value") === first || begin());
  all(section, ".card")[0].hidden = false;
  begin();
}

/** Says so while a table is wider than its box. @param {HTMLElement} box */
function addScrollHint(box) {
  const hint = element("p", "Scroll sideways for more →", "aside scroll-hint");
  const update = () => (hint.hidden = box.scrollWidth <= box.clientWidth + 1);
  box.before(hint);
  update();
  // Showing the hint resizes the page, which an observer must not do at once.
  new ResizeObserver(() => requestAnimationFrame(update)).observe(box);
}

all(document, ".scroll").forEach(addScrollHint);
all(document, "figure[data-game]").forEach(addReplay);
all(document, "#play").forEach(addPlayground);
