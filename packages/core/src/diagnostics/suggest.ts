import leven from 'leven';

const MOST_LISTED = 16;
const LONGEST_SHOWN = 80;

function essence(word: string): string {
  return word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function sortedLetters(word: string): string {
  return [...word].sort().join('');
}

/** The choice that `word` is most likely a slip of. Letter case and separators do not count. */
export function nearest(word: string, choices: Iterable<string>): string | undefined {
  const typed = essence(word);
  let best: { choice: string; distance: number } | undefined;
  for (const choice of choices) {
    const meant = essence(choice);
    const allowed = Math.min(3, Math.floor(Math.max(typed.length, meant.length) / 4));
    if (Math.abs(typed.length - meant.length) > allowed) continue;
    const edits = leven(typed, meant);
    // Two swapped letters are one slip.
    const distance = edits === 2 && sortedLetters(typed) === sortedLetters(meant) ? 1 : edits;
    if (distance <= allowed && distance < (best?.distance ?? Infinity)) best = { choice, distance };
  }
  return best?.choice;
}

export function quote(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `\`${text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text}\``;
}

export function quoteList(choices: readonly unknown[]): string {
  const rest = choices.length > MOST_LISTED ? ` and ${choices.length - MOST_LISTED} more` : '';
  return choices.slice(0, MOST_LISTED).map(quote).join(', ') + rest;
}

/** A hint for a word that is none of `choices`. */
export function suggest(word: string, choices: readonly string[]): string | undefined {
  const meant = nearest(word, choices);
  if (meant !== undefined) return `did you mean ${quote(meant)}?`;
  return choices.length > 0 ? `expected one of ${quoteList(choices)}` : undefined;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
