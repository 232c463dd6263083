import { apiUrl } from "./client";

type Listeners<Events> = { [Name in keyof Events]: (data: Events[Name]) => void };

const retryMs = 3000;

/**
 * Follows a stream of server-sent events until its `end`, and returns the function that stops. Each connection starts
 * from the stream's beginning, so listeners must expect repeats. `onTrouble` hears why no news is coming, and then
 * `undefined` once it is.
 */
export function listen<Events>(
  target: string,
  listeners: Listeners<Events>,
  onTrouble: (why?: string) => void,
): () => void {
  let source: EventSource | undefined;
  let retry: number | undefined;
  const dataOf = (event: Event): unknown => JSON.parse((event as MessageEvent<string>).data);

  function disconnect(): void {
    clearTimeout(retry);
    source?.close();
  }

  function stop(): void {
    disconnect();
    document.removeEventListener("visibilitychange", connect);
  }

  function connect(): void {
    disconnect();
    // A browser has six connections to a server for all its tabs, so hidden ones must not hold any.
    if (document.hidden) return;
    source = new EventSource(apiUrl(target));
    for (const [name, listener] of Object.entries<(data: never) => void>(listeners)) {
      source.addEventListener(name, (event) => listener(dataOf(event) as never));
    }
    source.addEventListener("end", (event) => {
      stop();
      onTrouble((dataOf(event) as { error?: string }).error);
    });
    source.onopen = () => onTrouble(undefined);
    source.onerror = () => {
      disconnect();
      onTrouble("the connection to the server is lost; trying again");
      retry = setTimeout(connect, retryMs);
    };
  }

  connect();
  document.addEventListener("visibilitychange", connect);
  return stop;
}
