import { post } from "../../api/client";
import type { Arena, Preview } from "../../api/types";
import { path } from "../../url";
import type { Grid } from "../../viewer/grid";

/** What the workshop knows of one game's maps. A `Draft` is one being drawn, and need not be playable yet. */
export interface Craft<Draft extends Grid, Frame = never> {
  /** What the game calls a map. */
  noun: string;
  fileName: string;
  /** What may be pasted, as a sentence. */
  formats: string;
  favouriteBot: string;
  /** The least and the greatest width or height on offer. */
  sides: [number, number];
  sample: Draft;
  blank: (size: Grid) => Draft;
  resize: (draft: Draft, size: Grid) => Draft;
  /** Options under which the game accepts as many maps as it can. */
  readingOptions: Record<string, number>;
  /** From a match's first frame: only the server reads map files. */
  read: (first: Frame) => Draft;
  write: (draft: Draft) => string;
  seats: (draft: Draft) => number;
  options: (draft: Draft, arena: Arena) => Record<string, number>;
}

interface PreviewOrder {
  map?: string;
  options?: Record<string, number>;
  seed?: number;
  answers?: string[];
}

export const preview = async <Frame>({ name }: Arena, order: PreviewOrder): Promise<Frame> =>
  (await post<Preview>(path`/arenas/${name}/preview`, order)).frame as Frame;
