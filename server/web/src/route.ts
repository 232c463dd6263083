import { useEffect, useState } from "preact/hooks";

// The route lives in the fragment, so that the page works under any prefix, and from a file.
export interface Route {
  segments: string[];
  query: URLSearchParams;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function currentRoute(): Route {
  const [target = "", query] = location.hash.slice(1).split("?");
  return { segments: target.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export function navigate(link: string): void {
  location.hash = link;
}
