export function merge(spans) {
  const merged = [];
  for (const [start, end] of [...spans].sort()) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = end;
    else merged.push([start, end]);
  }
  return merged;
}
