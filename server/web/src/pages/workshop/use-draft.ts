import { useEffect, useState } from "preact/hooks";

import { store, stored } from "../../stored";

// Browsers hold drafts in this form, so a change to it needs a new version that still reads the old.
const keyFor = (name: string): string => `workshop.v1.${name}`;

export const recall = <T>(name: string): T | null => JSON.parse(stored(keyFor(name)) ?? "null") as T | null;
export const remember = (name: string, value: unknown): void => store(keyFor(name), JSON.stringify(value));

const longestHistory = 200;

export interface Drafting<Draft> {
  draft: Draft;
  /** A change that continues the one before is undone with it. */
  change: (draft: Draft, continues?: boolean) => void;
  undo?: () => void;
  redo?: () => void;
}

/** What is being drawn for a game. It outlasts the page, and its history does not. */
export function useDraft<Draft>(game: string, sample: Draft): Drafting<Draft> {
  const [{ past, draft, future }, setState] = useState(() => ({
    past: [] as Draft[],
    draft: recall<Draft>(game) ?? sample,
    future: [] as Draft[],
  }));
  useEffect(() => remember(game, draft), [game, draft]);

  const [before, after] = [past.at(-1), future[0]];
  return {
    draft,
    change: (next, continues = false) =>
      setState(({ past, draft }) => ({
        past: continues ? past : [...past.slice(-longestHistory), draft],
        draft: next,
        future: [],
      })),
    undo: before ? () => setState({ past: past.slice(0, -1), draft: before, future: [draft, ...future] }) : undefined,
    redo: after ? () => setState({ past: [...past, draft], draft: after, future: future.slice(1) }) : undefined,
  };
}
