/** @type {Promise<unknown> | undefined} */
let loaded;

/** Loads the styles for tables, code and lists of results, which most forms never show. */
export function resultStyles() {
  const href = import.meta.resolve("./results.css");
  // Instant navigation removes the link again.
  if (![...document.head.querySelectorAll("link")].some((link) => link.href === href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    loaded = new Promise((resolve) => link.onload = link.onerror = resolve);
    document.head.append(link);
  }
  return loaded;
}
