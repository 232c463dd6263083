export type Query = Record<string, string | number | boolean | undefined>;

/** A template whose values each become one segment of a path, whatever they hold. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Leaves out what is undefined or empty. */
export function withQuery(target: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${target}?${text}` : target;
}

/** Where this page is served, without a slash at the end. */
export const serverUrl = (): string => new URL(".", location.href).href.replace(/\/$/, "");

export const links = {
  leaderboard: (name: string) => path`#/leaderboards/${name}`,
  bot: (tournament: string, bot: string) => path`#/leaderboards/${tournament}/${bot}`,
  matches: (filter: Query) => withQuery("#/matches", filter),
  match: (id: number) => path`#/matches/${id}`,
  rules: (arena: string) => path`#/rules/${arena}`,
  submit: (arena: string) => path`#/submit/${arena}`,
  workshop: (arena: string) => path`#/workshop/${arena}`,
  play: (arena: string, opponent?: string) => withQuery(path`#/play/${arena}`, { opponent }),
};
