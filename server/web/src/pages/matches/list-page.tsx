import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useGet } from "../../api/hooks";
import { forfeitCauses, type Match, type Tournament } from "../../api/types";
import { navigate } from "../../route";
import { useTitle } from "../../site";
import { type Choice, Field, Select } from "../../ui/form";
import { PageHead } from "../../ui/layout";
import { MatchTable } from "../../ui/match-table";
import { Empty, Loaded } from "../../ui/states";
import { links, withQuery } from "../../url";

type Filter = Record<"tournament" | "bot" | "status", string>;

const pageSize = 25;
const statuses: Choice[] = [
  ["", "Any"],
  ["running", "Being played"],
  ["forfeit", "Any forfeit"],
  ...forfeitCauses,
  "void",
];

function Filters({ filter }: { filter: Filter }): VNode {
  const tournaments = useGet<Tournament[]>("/tournaments?limit=200").data ?? [];
  const [bot, setBot] = useState(filter.bot);
  const apply = (change: Partial<Filter>) => navigate(links.matches({ ...filter, bot: bot.trim(), ...change }));
  return (
    <form class="fields" role="search" onSubmit={(event) => (event.preventDefault(), apply({}))}>
      <Select
        label="Arena or tournament"
        value={filter.tournament}
        choices={[["", "All"], ...tournaments.map(({ name }) => name)]}
        onChange={(tournament) => apply({ tournament })}
      />
      <Select label="Status" value={filter.status} choices={statuses} onChange={(status) => apply({ status })} />
      <Field label="Bot" type="search" placeholder="Its exact name" value={bot} onChange={setBot} />
      <button>Find</button>
    </form>
  );
}

export function MatchListPage({ query }: { query: URLSearchParams }): VNode {
  useTitle("Matches");
  const text = (name: string) => query.get(name) ?? "";
  const filter = { tournament: text("tournament"), bot: text("bot"), status: text("status") };
  const before = text("before");
  const page = useGet<Match[]>(withQuery("/matches", { ...filter, before, limit: pageSize }), () =>
    before ? undefined : 3000,
  );
  const oldest = page.data?.[pageSize - 1];
  return (
    <>
      <PageHead title="Matches" note="Newest first. Open one to watch it." />
      <section class="card stack">
        <Filters key={filter.bot} filter={filter} />
        <Loaded from={page}>
          {(matches) =>
            matches.length > 0 ? (
              <MatchTable matches={matches} bot={filter.bot} />
            ) : (
              <Empty title="No match fits">
                <a href="#/matches">Clear the filters</a>, or <a href="#/submit">submit a bot</a> to get some played.
              </Empty>
            )
          }
        </Loaded>
        <nav class="row" aria-label="Pages">
          {before && (
            <a class="button" href={links.matches(filter)}>
              Newest
            </a>
          )}
          {oldest && (
            <a class="button" href={links.matches({ ...filter, before: oldest.id })} onClick={() => scrollTo(0, 0)}>
              Older
            </a>
          )}
        </nav>
      </section>
    </>
  );
}
