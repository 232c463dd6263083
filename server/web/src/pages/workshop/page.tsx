import type { VNode } from "preact";

import type { Arena } from "../../api/types";
import { useSite, useTitle } from "../../site";
import { LinkTabs, PageHead } from "../../ui/layout";
import { links } from "../../url";
import { Bench } from "./bench";
import { colonyCraft } from "./colony-draft";
import { ColonyEditor } from "./colony-editor";
import { loopCraft } from "./loop-draft";
import { LoopEditor } from "./loop-editor";

const benches = new Map<string, (arena: Arena) => VNode>([
  ["colony", (arena) => <Bench arena={arena} craft={colonyCraft} Editor={ColonyEditor} />],
  ["loop", (arena) => <Bench arena={arena} craft={loopCraft} Editor={LoopEditor} />],
]);

export const hasWorkshop = ({ game }: Arena): boolean => benches.has(game);

export function WorkshopPage({ arena }: { arena: Arena }): VNode {
  useTitle("Workshop");
  const arenas = useSite().arenas.filter(hasWorkshop);
  const names = arenas.map(({ name }) => name);
  return (
    <>
      <PageHead
        title="Workshop"
        note="Draw a map or a puzzle, and watch how a house bot copes with it."
        actions={
          names.length > 1 && <LinkTabs label="Arenas" names={names} current={arena.name} link={links.workshop} />
        }
      />
      {benches.get(arena.game)?.(arena)}
    </>
  );
}
