/** Reads one of C's lists that is counted from 0, and gives nothing past the last. */
export function listAll<Item>(itemAt: (index: number) => Item | undefined): Item[] {
  const items: Item[] = [];
  for (let item = itemAt(0); item !== undefined; item = itemAt(items.length)) items.push(item);
  return items;
}
