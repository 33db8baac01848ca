function formatCents(cents) {
  return (cents / 100).toFixed(2);
}

export function select(entries, { category }) {
  return entries
    .filter((entry) => category === undefined || entry.category === category)
    .sort((one, other) => one.date.localeCompare(other.date));
}

export function table(entries) {
  const row = (date, category, cents, note = '') =>
    `${date.padEnd(12)}${category.padEnd(10)}${formatCents(cents).padStart(10)}  ${note}`.trimEnd();
  const total = entries.reduce((sum, entry) => sum + entry.cents, 0);
  const rows = entries.map((entry) => row(entry.date, entry.category, entry.cents, entry.note));
  return `${[...rows, row('total', '', total)].join('\n')}\n`;
}
