import { useCallback, useEffect, useRef, useState } from "preact/hooks";

import { get } from "./client";

export interface Resource<T> {
  data?: T;
  error?: Error;
  reload: () => void;
}

const retryMs = 5000;

/**
 * What the API has at `target`, or nothing while that is undefined. `refreshMs` says after how long to ask again, if at
 * all. The last answer stays while a newer one is awaited.
 */
export function useGet<T>(target: string | undefined, refreshMs?: (data: T) => number | undefined): Resource<T> {
  const [state, setState] = useState<{ target?: string; data?: T; error?: Error }>({});
  const [attempt, setAttempt] = useState(0);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);

  useEffect(() => {
    if (target === undefined) return;
    let isWanted = true;
    get<T>(target).then(
      (data) => isWanted && setState({ target, data }),
      (error: Error) => isWanted && setState((old) => ({ ...(old.target === target && old), target, error })),
    );
    return () => void (isWanted = false);
  }, [target, attempt]);

  const { data, error } = state.target === target ? state : ({} as typeof state);
  const wanted = data === undefined ? undefined : refreshMs?.(data);
  const delay = wanted !== undefined && error ? retryMs : wanted;
  useEffect(() => {
    if (delay === undefined) return;
    const timer = setInterval(() => document.hidden || (clearInterval(timer), reload()), delay);
    return () => clearInterval(timer);
  }, [delay, state, reload]);

  return { data, error, reload };
}

export interface Action<Arguments extends unknown[]> {
  run: (...values: Arguments) => void;
  isBusy: boolean;
  error?: Error;
}

/** Something the user asks for, which may take a while and may fail. It never runs twice at once. */
export function useAction<Arguments extends unknown[]>(
  act: (...values: Arguments) => Promise<unknown>,
): Action<Arguments> {
  const [state, setState] = useState<{ isBusy: boolean; error?: Error }>({ isBusy: false });
  const running = useRef(false);
  function run(...values: Arguments): void {
    if (running.current) return;
    running.current = true;
    setState({ isBusy: true });
    act(...values)
      .finally(() => (running.current = false))
      .then(
        () => setState({ isBusy: false }),
        (error: Error) => setState({ isBusy: false, error }),
      );
  }
  return { run, ...state };
}
