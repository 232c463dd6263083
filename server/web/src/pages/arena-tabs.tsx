import type { VNode } from "preact";

import { useSite } from "../site";
import { LinkTabs } from "../ui/layout";

export function ArenaTabs({ current, link }: { current: string; link: (arena: string) => string }): VNode | null {
  const names = useSite().arenas.map(({ name }) => name);
  return names.length > 1 || names[0] !== current ? (
    <LinkTabs label="Arenas" names={names} current={current} link={link} />
  ) : null;
}
