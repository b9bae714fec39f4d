// The page's content tabs: which of them hold a node, and which the theme remembers.

/**
 * Opens the `<details>` and tabs around `node`. A hidden form can be called, and would wait unseen.
 * @param {Element} node
 */
export function reveal(node) {
  for (let outer = node.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
  }
  for (const input of tabsAround(node)) if (!input.checked) openTab(input);
}

/**
 * The radio buttons of the tabs that hold `node`, from the outside in. Both styles of
 * pymdownx.tabbed have one for each panel, in the same order.
 * @param {Element} node
 * @returns {HTMLInputElement[]}
 */
export function tabsAround(node) {
  const panel = node.closest(".tabbed-block,.tabbed-content");
  const set = panel?.closest(".tabbed-set");
  if (!panel || !set) return [];
  const panels = [...panel.parentElement?.children ?? []]
    .filter((sibling) => sibling.className === panel.className);
  const input = set.querySelectorAll(":scope>input")[panels.indexOf(panel)];
  // Hand-written markup may have a panel with no button.
  return input instanceof HTMLInputElement ? [...tabsAround(set), input] : tabsAround(set);
}

/** @param {HTMLInputElement} input */
export function openTab(input) {
  input.checked = true;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Where Material keeps the labels of the linked tabs that the reader has chosen, the latest first. */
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
