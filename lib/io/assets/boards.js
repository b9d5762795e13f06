// Each board draws one plan in `panel`, and returns show(step, milliseconds). That draws the state after `step`
// moves, and returns the last move as text. With milliseconds above 0, the change is animated.
"use strict";

function addShape(parent, tag, attributes, text = "") {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return shape;
}

// A numbered bar that is centred on its origin. Larger ones are darker, which needs no sense of colour.
function addPiece(svg, number, share, width, height) {
  const piece = addShape(svg, "g", { class: "piece" });
  const fill = `hsl(${185 + 35 * share} 70% ${80 - 52 * share}%)`;
  addShape(piece, "rect", { x: -width / 2, y: -height / 2, width, height: height * 0.93, rx: Math.min(6, height / 2), fill });
  const label = { y: height * 0.2, "font-size": height * 0.65, fill: share > 0.6 ? "#fff" : "#111" };
  if (height >= 9) addShape(piece, "text", label, number);
  return piece;
}

// Puts a piece at the last of the points. It travels there through the others, if given time.
function place(piece, points, milliseconds) {
  const frames = points.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  const from = piece.style.transform;
  piece.style.transform = frames.at(-1).transform;
  if (piece.style.transform === from) return;
  piece.journey?.cancel();
  if (milliseconds > 0) piece.journey = piece.animate([{ transform: from }, ...frames], { duration: milliseconds, easing: "ease-in-out" });
}

function hanoiBoard(panel, { pegs, start }, { steps }) {
  const discs = start.length;
  const pitch = 480 / pegs;
  const thickness = Math.min(20, 220 / Math.max(discs, 1));
  const floor = thickness * (discs + 1) + 24;
  const xOf = (peg) => pitch * (peg + 0.5);
  const svg = addShape(panel, "svg", { viewBox: `0 0 480 ${floor + 26}`, role: "img" });
  addShape(svg, "rect", { y: floor, width: 480, height: 5, rx: 2, fill: "#737d89" });
  for (let peg = 0; peg < pegs; peg++) {
    addShape(svg, "rect", { x: xOf(peg) - 2, y: 28, width: 4, height: floor - 28, rx: 2, fill: "#b4b9c0" });
    addShape(svg, "text", { x: xOf(peg), y: floor + 21 }, String.fromCharCode(65 + peg));
  }
  const pieces = start.map((_, disc) => addPiece(svg, disc + 1, (disc + 1) / discs, pitch * (0.18 + (0.77 * (disc + 1)) / discs), thickness));
  const stacks = Array.from({ length: pegs }, () => []);
  for (let disc = discs - 1; disc >= 0; disc--) stacks[start[disc]].push(disc);

  const pegAt = (index) => steps.charCodeAt(index) - 65;
  let played = 0;
  return (step, milliseconds) => {
    const before = stacks.map((stack) => stack.at(-1));
    for (; played < step; played++) stacks[pegAt(2 * played + 1)].push(stacks[pegAt(2 * played)].pop());
    for (; played > step; played--) stacks[pegAt(2 * played - 2)].push(stacks[pegAt(2 * played - 1)].pop());
    stacks.forEach((stack, peg) =>
      stack.forEach((disc, height) => {
        const rest = [xOf(peg), floor - thickness * (height + 0.5)];
        place(pieces[disc], milliseconds ? [[xOf(before.indexOf(disc)), 13], [xOf(peg), 13], rest] : [rest], milliseconds);
      }));
    svg.setAttribute("aria-label", stacks.map((stack) => `[${stack.map((disc) => disc + 1).join(", ")}]`).join(" "));
    return step ? `Move disc ${stacks[pegAt(2 * step - 1)].at(-1) + 1} from ${steps[2 * step - 2]} to ${steps[2 * step - 1]}` : "";
  };
}

// Tiles and pancakes: the state lists the pieces in the order of their places.
function piecesView(panel, width, first) {
  const numbers = first.split(" ").map(Number).sort((a, b) => a - b);
  const columns = width || 1;
  const [cellWidth, cellHeight] = width ? [48, 48] : [480, Math.min(32, 400 / numbers.length)];
  const svg = addShape(panel, "svg", { viewBox: `0 0 ${cellWidth * columns} ${(cellHeight * numbers.length) / columns}`, role: "img" });
  const pieces = new Map();
  numbers.forEach((number, rank) => {
    const share = (rank + 1) / numbers.length;
    if (!width || number) pieces.set(number, addPiece(svg, number, share, width ? 45 : 40 + 400 * share, cellHeight));
  });
  return (state, milliseconds) => {
    svg.setAttribute("aria-label", state);
    state.split(" ").forEach((number, index) => {
      const rest = [cellWidth * ((index % columns) + 0.5), cellHeight * (Math.floor(index / columns) + 0.5)];
      if (pieces.has(+number)) place(pieces.get(+number), [rest], milliseconds);
    });
  };
}

function textView(panel) {
  const box = panel.appendChild(document.createElement("div"));
  box.className = "state";
  return (state) => (box.textContent = state);
}

function statesBoard(panel, { puzzle, width }, { steps }) {
  const lines = steps.split("\n");
  const draw = puzzle === "tiles" || puzzle === "pancake" ? piecesView(panel, width, lines[0].split("\t")[0]) : textView(panel);
  return (step, milliseconds) => {
    const [state, move] = lines[step].split("\t");
    draw(state, milliseconds);
    return move;
  };
}
