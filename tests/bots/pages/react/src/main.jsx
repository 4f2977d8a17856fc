import React, { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { isOver, rules } from "./rules.js";

function Game() {
  const [b, setBoard] = useState(Array(9).fill(""));
  const isOurs = b.filter(Boolean).length % 2 == 0;
  useEffect(() => {
    if (isOurs && !isOver(b)) setTimeout(() => setBoard(b.with(rules(b), "O")), 500);
  }, [b]);
  const click = (c) => isOurs || b[c] || isOver(b) || setBoard(b.with(c, "X"));
  return (
    <div style={{ display: "grid", gridTemplate: "repeat(3, 80px) / repeat(3, 80px)" }}>
      {b.map((mark, c) => <button key={c} onClick={() => click(c)}>{mark}</button>)}
    </div>
  );
}

createRoot(document.getElementById("root")).render(<Game />);
