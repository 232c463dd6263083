import { useEffect, useState } from "preact/hooks";

import { path } from "../url";
import { listen } from "./events";
import { type Resource, useGet } from "./hooks";
import type { Leaderboard } from "./types";

/** A leaderboard that keeps itself up to date. */
export function useLeaderboard(name: string): Resource<Leaderboard> {
  // A stream that is refused cannot say why, so the first answer comes from a plain request.
  const first = useGet<Leaderboard>(path`/leaderboards/${name}`);
  const [latest, setLatest] = useState<Leaderboard>();
  const [trouble, setTrouble] = useState<string>();

  const exists = first.data !== undefined;
  useEffect(() => {
    if (exists)
      return listen<{ leaderboard: Leaderboard }>(
        path`/leaderboards/${name}/events`,
        { leaderboard: setLatest },
        setTrouble,
      );
  }, [name, exists]);

  return { ...first, data: latest ?? first.data, error: trouble === undefined ? first.error : new Error(trouble) };
}
