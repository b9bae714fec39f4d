const ITEMS_PER_ANSWER = 50;

/**
 * The answer with a long list's items from `offset` on.
 * @template Item, Entry
 * @param {Item[]} items
 * @param {number} offset
 * @param {(item: Item) => Entry} entryFor
 */
export function portionOf(items, offset, entryFor) {
  const end = offset + ITEMS_PER_ANSWER;
  return {
    status: "success",
    result: items.slice(offset, end).map(entryFor),
    total: items.length,
    ...(end < items.length && { next_offset: end }),
  };
}
