import type { VNode } from "preact";

import { useSite, useTitle } from "../../site";
import { links } from "../../url";
import { isForPeople } from "../play/page";
import { ArenaCard } from "./arena-card";
import { Join } from "./join";
import { Showcase } from "./showcase";

export function HomePage(): VNode {
  useTitle("");
  const { arenas } = useSite();
  const playable = arenas.find(isForPeople);
  return (
    <>
      <section class="hero">
        <div class="stack">
          <h1>
            Write a bot. <em>Watch it win.</em>
          </h1>
          <p class="muted">
            A bot is a small program that reads lines and prints its moves, in any language. Start from one that already
            plays, change an idea, and see how far it climbs.
          </p>
          <div class="row">
            <a class="button primary large" href="#/rules">
              Get a starter bot
            </a>
            {playable && (
              <a class="button large" href={links.play(playable.name)}>
                Beat one at {playable.game} first
              </a>
            )}
          </div>
        </div>
        <Showcase />
      </section>
      <h2 class="section">Arenas</h2>
      <div class="tiles">
        {arenas.map((arena) => (
          <ArenaCard key={arena.name} arena={arena} />
        ))}
      </div>
      <Join />
    </>
  );
}
