/**
 * Whatever comes from authors, agents or servers goes into the page through here, as text.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {(Node | string)[]} children
 * @param {Record<string, unknown>} [properties]
 */
export function element(name, children = [], properties) {
  const node = document.createElement(name);
  Object.assign(node, properties);
  for (const child of children) node.append(child);
  return node;
}
