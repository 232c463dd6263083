import type { ComponentType, VNode } from "preact";
import { useState } from "preact/hooks";

import { useGet } from "../../api/hooks";
import type { Arena, Log } from "../../api/types";
import { Select } from "../../ui/form";
import { Loaded } from "../../ui/states";
import { links, path } from "../../url";
import type { Grid } from "../../viewer/grid";
import { Viewer } from "../../viewer/viewer";
import type { Craft } from "./craft";
import { Exchange } from "./exchange";
import { Runner } from "./runner";
import { Shelf } from "./shelf";
import { type Drafting, useDraft } from "./use-draft";

export interface Work<Draft extends Grid> {
  arena: Arena;
  craft: Craft<Draft>;
  drafting: Drafting<Draft>;
}

export interface EditorProps<Draft extends Grid> extends Work<Draft> {
  /** The last match that was run. */
  watched?: Log;
}

function Amendments<Draft extends Grid>({ craft, drafting: { draft, change, undo, redo } }: Work<Draft>): VNode {
  const [least, most] = craft.sides;
  const sides = Array.from({ length: most - least + 1 }, (_, step) => least + step);
  const side = (label: string, name: keyof Grid) => (
    <Select
      label={label}
      value={String(draft[name])}
      choices={[...new Set([...sides, draft[name]])].map(String)}
      onChange={(value) => change(craft.resize(draft, { width: draft.width, height: draft.height, [name]: +value }))}
    />
  );
  return (
    <footer class="head tools">
      <div class="row">
        {side("Width", "width")}
        {side("Height", "height")}
      </div>
      <div class="row">
        <button aria-disabled={!undo} onClick={undo}>
          Undo
        </button>
        <button aria-disabled={!redo} onClick={redo}>
          Redo
        </button>
        <button onClick={() => change(craft.blank(draft))}>Clear</button>
      </div>
    </footer>
  );
}

interface BenchProps<Draft extends Grid> {
  arena: Arena;
  craft: Craft<Draft>;
  Editor: ComponentType<EditorProps<Draft>>;
}

/** One game's editor with all that surrounds it, or in their place the last match. */
export function Bench<Draft extends Grid>({ arena, craft, Editor }: BenchProps<Draft>): VNode {
  const work = { arena, craft, drafting: useDraft(arena.game, craft.sample) };
  const [match, setMatch] = useState<number>();
  const [isWatching, setWatching] = useState(false);
  const watched = useGet<Log>(match === undefined ? undefined : path`/matches/${match}/log?frames=true`);

  function watch(id: number): void {
    setMatch(id);
    setWatching(true);
    scrollTo(0, 0);
  }

  return (
    <>
      {match !== undefined && (
        <div class="head">
          <button onClick={() => setWatching(!isWatching)}>
            {isWatching ? `Back to the ${craft.noun}` : "Watch the last run"}
          </button>
          <a href={links.match(match)}>Match {match}</a>
        </div>
      )}
      {isWatching && (
        <Loaded from={watched}>
          {(log) => <Viewer log={log} query={new URLSearchParams()} address={links.match(log.match.id)} />}
        </Loaded>
      )}
      <div class="bench" hidden={isWatching}>
        <div class="stack">
          <section class="stage" aria-label="Editor">
            <Editor {...work} watched={watched.data} />
            <Amendments {...work} />
          </section>
          <p class="extra muted small">
            On the board: <kbd>←</kbd>
            <kbd>→</kbd> move <kbd>Space</kbd> draw <kbd>Shift</kbd> draw while moving <kbd>Ctrl</kbd>
            <kbd>z</kbd> undo
          </p>
        </div>
        <aside class="stack">
          <Runner {...work} onPlayed={watch} />
          <Exchange {...work} />
          <Shelf {...work} />
        </aside>
      </div>
    </>
  );
}
