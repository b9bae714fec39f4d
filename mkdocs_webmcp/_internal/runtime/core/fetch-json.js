/** @type {Map<string, Promise<unknown>>} */
const fetched = new Map();

/**
 * One of the site's own files, fetched once. A failure is forgotten, so that it can be tried again.
 * @param {URL | string} url Absolute.
 */
export function fetchJson(url) {
  const key = String(url);
  const json = fetched.get(key) ?? fetch(key).then((response) => {
    if (!response.ok) throw new Error(`HTTP ${response.status} for ${key}`);
    return response.json();
  });
  fetched.set(key, json);
  json.catch(() => fetched.delete(key));
  return json;
}
