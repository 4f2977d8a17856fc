// Replays games and walks the graph that the analysis embedded. No rule of the game is known here.

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
const element = (tag, text, className = "") => Object.assign(document.createElement(tag), { textContent: text, className });

/** The mark of the move with this index. @type {(index: number) => string} */
const markOf = (index) => "XO"[index % 2];

/** Unlike `disabled`, this leaves a button its focus. @type {(button: HTMLElement, enabled: boolean) => void} */
const enable = (button, enabled) => button.setAttribute("aria-disabled", String(!enabled));

/** Adds the buttons that step through a losing position's game. @param {HTMLElement} figure */
function addReplay(figure) {
  const game = String(figure.dataset.game).split(" ").map(Number);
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
      if (move < 0) return element("i", String(index + 1));
      return element("b", markOf(move), move === at ? "losing" : move === shown - 1 ? "latest" : "");
    });
    board.replaceChildren(...(shown === at ? annotated : cells));
    board.ariaLabel = `Board after the moves ${game.slice(0, shown).join(" ")}`;
    counter.textContent = shown ? `Move ${shown} of ${game.length}: ${markOf(shown - 1)} on ${game[shown - 1]}` : "The start";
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

/** @typedef {{outcome: string, beatable: boolean, ending: string, step: number, moves: Map<number, number>}} GameNode */

/** Reads the format that `playground.rs` describes. @type {(text: string) => GameNode[]} */
const readGraph = (text) =>
  text.split(";").map((node) => {
    const [head, ...moves] = node.split(" ");
    return {
      outcome: { w: "win", d: "draw" }[head[0]] ?? "loss",
      beatable: head[1] === "*",
      ending: head[2],
      step: Number(head.slice(3)),
      moves: new Map(moves.map((move) => [Number(move[0]), Number(move.slice(1))])),
    };
  });

/** By the robot's ending. @type {Record<string, string>} */
const RESULTS = { l: "You win!", f: "You win: the robot fails to move.", d: "It is a draw.", w: "The robot wins.", "-": "This position was not played, so its answer is not known." };

/** @param {HTMLElement} section */
function addPlayground(section) {
  const steps = String(section.dataset.steps).split(" ");
  const buttons = all(section, "[data-cell]");
  const [status, undo, restart, roll] = ["#status", "#undo", "#restart", "#roll"].map((id) => all(section, id)[0]);
  /** @type {GameNode[]} */
  let graph = [];
  /** The moves so far; 0 stands for a forfeit. @type {number[]} */
  let game = [];
  let robotMark = "O";

  /** @type {(moves: number[]) => GameNode} */
  const nodeAfter = (moves) => moves.reduce((node, cell) => graph[node.moves.get(cell) ?? -1] ?? node, graph[graph.length - 1]);
  /** @type {(moves: number[]) => number[]} */
  const options = (moves) => {
    const node = nodeAfter(moves);
    return moves.includes(0) ? [] : [...node.moves.keys(), ...(node.ending === "f" && node.moves.size ? [0] : [])];
  };
  /** @type {(moves: number[]) => boolean} */
  const isForced = (moves) => markOf(moves.length) === robotMark && options(moves).length === 1;
  const lastChoice = () => game.findLastIndex((_, index) => !isForced(game.slice(0, index)));

  /** @param {number[]} moves */
  function go(moves) {
    game = isForced(moves) ? [...moves, ...options(moves)] : moves;
    const node = nodeAfter(game);
    const open = options(game);
    const robotPicks = markOf(game.length) === robotMark && open.length > 0;
    buttons.forEach((button, index) => drawCell(button, index + 1, open.includes(index + 1), robotPicks));
    const turn = robotPicks
      ? `It may play any dashed cell${open.includes(0) ? ", or fail to move" : ""}. Choose for it, or let it pick.`
      : `Your move, as ${markOf(game.length)}.`;
    status.textContent = `${latestReply()} ${open.length ? turn : RESULTS[node.ending]}`.trim();
    roll.hidden = !robotPicks;
    enable(undo, lastChoice() >= 0);
  }

  /** @type {(button: HTMLElement, cell: number, isOpen: boolean, robotPicks: boolean) => void} */
  function drawCell(button, cell, isOpen, robotPicks) {
    const move = game.indexOf(cell);
    const next = nodeAfter([...game, cell]);
    const outlook = isOpen ? `${next.outcome}${next.beatable ? " ★" : ""}` : "";
    button.textContent = move >= 0 ? markOf(move) : `${cell}\n${outlook}`.trim();
    button.ariaLabel = `Cell ${cell}: ${move >= 0 ? markOf(move) : outlook.replace(" ★", ", and it can be beaten") || "free"}`;
    button.className = move >= 0 ? (move === game.length - 1 ? "marked latest" : "marked") : isOpen && robotPicks ? "option" : "";
    enable(button, isOpen);
  }

  function latestReply() {
    const cell = game.at(-1);
    if (!cell || markOf(game.length - 1) !== robotMark) return "";
    const { step } = nodeAfter(game.slice(0, -1));
    return `The robot played ${cell}${step ? `, by step ${step} (${steps[step - 1]})` : ""}.`;
  }

  function begin() {
    const [chosen] = all(section, "input:checked");
    graph = readGraph(String(chosen.dataset.graph));
    robotMark = chosen.getAttribute("value") === "robot" ? "X" : "O";
    go([]);
  }

  buttons.forEach((button, index) => (button.onclick = () => options(game).includes(index + 1) && go([...game, index + 1])));
  undo.onclick = () => lastChoice() >= 0 && go(game.slice(0, lastChoice()));
  roll.onclick = () => {
    go([...game, options(game)[Math.floor(Math.random() * options(game).length)]]);
    (buttons[options(game)[0] - 1] ?? undo).focus();
  };
  restart.onclick = section.onchange = begin;
  all(section, ".card")[0].hidden = false;
  begin();
}

all(document, "figure[data-game]").forEach(addReplay);
all(document, "#play").forEach(addPlayground);
