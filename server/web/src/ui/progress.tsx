import type { VNode } from "preact";

import type { Tournament } from "../api/types";
import { counted, decimal } from "../format";
import { Badge } from "./layout";

export function Progress({ of: { state, matches, planned } }: { of: Tournament }): VNode {
  return (
    <div class="progress">
      <Badge tone={state === "running" ? "live" : state === "finished" ? "good" : "plain"}>{state}</Badge>
      {planned !== null && <progress value={matches} max={planned} aria-label="Matches played" />}
      <span class="muted small">
        {planned !== null && `${decimal(matches)} of `}
        {counted(planned ?? matches, "match", "matches")}
      </span>
    </div>
  );
}
