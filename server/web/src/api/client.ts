import { stored } from "../stored";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export const apiUrl = (target: string): string => `api/v1${target}`;

interface Call {
  method?: "GET" | "POST" | "DELETE";
  body?: Blob | object;
  token?: string | null;
}

export async function request(target: string, { method, body, token = stored("token") }: Call = {}): Promise<Response> {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("Content-Type", "application/json");
  const response = await fetch(apiUrl(target), { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(
    () => {
      throw new ApiError("the server did not answer: check that it is running, and that you are connected");
    },
  );
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => ({}))) as { error?: string };
  throw new ApiError(refusal.error ?? `the server answered with status ${response.status}`, response.status);
}

/** JSON as a value, and anything else as text. */
async function contentOf<T>(response: Response): Promise<T> {
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  return (isJson ? await response.json() : await response.text()) as T;
}

export const get = <T>(target: string, call?: Call): Promise<T> => request(target, call).then(contentOf<T>);

export const post = <T>(target: string, body?: Blob | object): Promise<T> => get(target, { method: "POST", body });
