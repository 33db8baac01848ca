import { InvalidArgumentError } from 'commander';

/** Dollars as people write them. A comma counts only between thousands, since 7,50 could mean either. */
export function cents(dollars: string): number {
  const [, whole, fraction = ''] = /^\$?(\d{0,8}|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d{1,2}))?$/.exec(dollars.trim()) ?? [];
  const amount = Number(whole?.replaceAll(',', '')) * 100 + Number(fraction.padEnd(2, '0'));
  if (amount >= 1 && amount <= 1e9) return amount;
  throw new InvalidArgumentError('Give US dollars from 0.01 to 10,000,000, such as 25 or 7.50.');
}

export function count(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}
