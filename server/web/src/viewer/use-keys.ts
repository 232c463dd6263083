import { useEffect, useRef } from "preact/hooks";

// Keys keep their usual meaning wherever they have one.
function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return (
    target.matches("select, textarea, input:not([type=range])") || (key === " " && target.matches("button, summary"))
  );
}

/** Binds keys, by their `KeyboardEvent.key`, anywhere on the page. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = latest.current[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
      event.preventDefault();
      action(event);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
