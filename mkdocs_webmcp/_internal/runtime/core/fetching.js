// Fetches the site's own files.

const KEPT_FILES = 50;

/** @type {Map<string, unknown>} */
const keptJson = new Map();
/** @type {Set<string>} The browser may have cached an error page in place of these. */
const unreadable = new Set();

/**
 * Any status but success is an error.
 * @param {URL | string} url Absolute.
 * @param {AbortSignal} [signal]
 * @param {RequestCache} [cache]
 */
export async function fetchFile(url, signal, cache) {
  const response = await fetch(String(url), { signal, cache });
  if (response.ok) return response;
  response.body?.cancel().catch(() => {});
  throw new Error(`HTTP ${response.status} for ${url}`, { cause: response.status });
}

/**
 * Whether the server no longer has the file, as after a redeploy.
 * @param {unknown} error From `fetchFile` or `fetchJson`.
 */
export const isGone = (error) =>
  error instanceof Error && (error.cause === 404 || error.cause === 410);

/**
 * A file that is named by its content, and so can be kept. Only a finished download is shared, so
 * one that stalls or fails costs a single call.
 * @param {URL | string} url Absolute.
 * @param {AbortSignal} [signal]
 * @param {(json: unknown) => boolean} [isExpected] Anything else is an error, and is not kept.
 * @returns {Promise<unknown>}
 */
export async function fetchJson(url, signal, isExpected = () => true) {
  const key = String(url);
  let json = keptJson.get(key);
  if (json === undefined) {
    const response = await fetchFile(key, signal, unreadable.has(key) ? "reload" : undefined);
    unreadable.add(key);
    json = await response.json();
    unreadable.delete(key);
  }
  if (!isExpected(json)) throw new Error(`Unexpected content at ${url}`);
  // A map keeps its order, so this leaves the least recently used first.
  keptJson.delete(key);
  keptJson.set(key, json);
  if (keptJson.size > KEPT_FILES) keptJson.delete([...keptJson.keys()][0]);
  return json;
}
