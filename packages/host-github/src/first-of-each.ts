/** The first of each name, since GitHub ignores the letter case of labels and checks. */
export function firstOfEach<T>(entries: T[], nameOf: (entry: T) => string): T[] {
  const seen = new Set<string>();
  return entries.filter((entry) => seen.size < seen.add(nameOf(entry).toLowerCase()).size);
}
