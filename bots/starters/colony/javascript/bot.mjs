// A colony bot. Its answers go to console.log, so print anything else with console.error.
//
// To do better: remember fruit and water, find paths around water, send each ant to another fruit, ambush carriers.

import { createInterface } from "node:readline";

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {Cell & {number: number, carrying: boolean}} Ant */

const STEPS = { N: [0, -1], NE: [1, -1], E: [1, 0], SE: [1, 1], S: [0, 1], SW: [-1, 1], W: [-1, 0], NW: [-1, -1] };

/** @type {{width: number, height: number, nest: Cell[]}} */
let board = { width: 0, height: 0, nest: [] };

/**
 * What the ants see in this round.
 * @type {{round: number, ants: Ant[], fruit: Cell[], taken: Set<string>}}
 */
let view = { round: 0, ants: [], fruit: [], taken: new Set() };

/** @param {Cell} cell */
const keyOf = ({ x, y }) => `${x},${y}`;

/**
 * @template {Cell} T
 * @param {T[]} cells
 * @param {Cell} goal
 */
function nearest(cells, goal) {
  /** @param {Cell} cell */
  const distance = ({ x, y }) => Math.hypot(x - goal.x, y - goal.y);
  return cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}

/**
 * The strategy: carry fruit home, walk to fruit in sight, or else scout a place that changes now and then.
 * @param {Ant} ant
 * @returns {Cell}
 */
function goalOf(ant) {
  const places = ant.carrying ? board.nest : view.fruit;
  if (places.length > 0) return nearest(places, ant);
  const trip = ant.number + Math.floor(view.round / 12) * 3;
  return { x: (trip * 7) % board.width, y: (trip * 5) % board.height };
}

/**
 * The order that takes an ant to the free cell nearest its goal; empty if there is none.
 * @param {Ant} ant
 */
function step(ant) {
  const free = Object.entries(STEPS)
    .map(([direction, [dx, dy]]) => ({ direction, x: ant.x + dx, y: ant.y + dy }))
    .filter(({ x, y }) => x >= 0 && x < board.width && y >= 0 && y < board.height)
    .filter((cell) => !view.taken.has(keyOf(cell)));
  if (free.length === 0) return "";
  const best = nearest(free, goalOf(ant));
  view.taken.add(keyOf(best));
  return ` ${ant.number}:${best.direction}`;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [verb, ...words] = line.split(" ");
  const numbers = words.map(Number);
  const cell = { x: numbers[0], y: numbers[1] };
  switch (verb) {
    case "GAME":
      board = { width: numbers[2], height: numbers[3], nest: [] };
      break;
    case "NEST":
      board.nest.push(cell);
      break;
    case "ROUND":
      view = { round: numbers[0], ants: [], fruit: [], taken: new Set() };
      break;
    case "ANT": {
      const [number, x, y, carrying] = numbers;
      view.ants.push({ number, x, y, carrying: carrying === 1 });
      view.taken.add(keyOf({ x, y }));
      break;
    }
    case "FRUIT":
      view.fruit.push(cell);
      view.taken.add(keyOf(cell));
      break;
    case "WATER":
    case "RIVAL":
    case "RIVAL_NEST":
      view.taken.add(keyOf(cell));
      break;
    case "GO":
      console.log(`MOVE${view.ants.map(step).join("")}`);
  }
}
