/**
 * Opens the `<details>` and tabs around `node`. A hidden form can be called, and would wait unseen.
 * @param {Element} node
 */
export function reveal(node) {
  for (let outer = node.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
    if (outer.matches(".tabbed-block,.tabbed-content")) selectTab(outer);
  }
}

/**
 * Both styles of pymdownx.tabbed have one radio button per panel, in the same order.
 * @param {Element} panel
 */
function selectTab(panel) {
  const panels = [...panel.parentElement?.children ?? []]
    .filter((sibling) => sibling.className === panel.className);
  const inputs = panel.closest(".tabbed-set")?.querySelectorAll(":scope>input");
  if (inputs?.length === panels.length) {
    /** @type {HTMLElement} */ (inputs[panels.indexOf(panel)]).click();
  }
}
