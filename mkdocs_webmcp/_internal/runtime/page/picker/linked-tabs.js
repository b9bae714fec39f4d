// Material's linked content tabs keep the labels that the reader has chosen, from page to page.

/** The key under which the theme keeps those labels, the latest first. */
const THEME_KEY = "__tabs";

export const areLinked = () =>
  document.getElementById("__config")?.textContent?.includes("tabs.link");

/** @returns {string[]} */
export function recentTabs() {
  try {
    return areLinked() ? [...Reflect.get(globalThis, "__md_get")(THEME_KEY)] : [];
  } catch {
    // Nothing is stored, or the browser keeps its storage from the theme.
    return [];
  }
}

/** @param {string} label The theme opens the tabs with this label on the pages that come later. */
export function tellTheme(label) {
  Reflect.get(globalThis, "__md_set")?.(THEME_KEY, [...new Set([label, ...recentTabs()])]);
}
