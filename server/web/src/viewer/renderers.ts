import { colony } from "../games/colony";
import { dice } from "../games/dice";
import type { Renderer } from "./renderer";

const renderers: Record<string, Renderer<unknown>> = {
  colony,
  dice,
};

/** Nothing for a game that is shown as text. */
export const rendererFor = (game: string): Renderer<unknown> | undefined =>
  Object.hasOwn(renderers, game) ? renderers[game] : undefined;

/** For a game that is shown as text. */
export const defaultStepsPerSecond = 4;
