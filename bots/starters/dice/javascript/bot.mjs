// A dice bot. Its answers go to console.log, so print anything else with console.error.

import { createInterface } from "node:readline";

/**
 * The strategy. Try taking more risk when the opponent is close to winning.
 * @param {{saved: number, unsaved: number, theirs: number}} points
 * @returns {boolean}
 */
function shouldRoll(points) {
  return points.unsaved < 17;
}

let saved = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const [verb, ...words] = line.split(" ");
  const [mine, theirs] = words.map(Number);
  if (verb === "TURN") {
    const rolls = shouldRoll({ saved, unsaved: mine - saved, theirs });
    if (!rolls) saved = mine;
    console.log(rolls ? "ROLL" : "SAVE");
  } else if (verb === "WIN" || verb === "DEF") {
    saved = 0;
  }
}
