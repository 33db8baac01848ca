/** Money is a whole number of millionths of a US dollar. */
export type Micros = number;

export const MICROS_PER_CENT = 10_000;
/** Ten million dollars: sums of many such amounts are still exact in a double. */
export const MAX_CENTS = 1_000_000_000;

export const fromCents = (cents: number): Micros => cents * MICROS_PER_CENT;
export const centsUp = (amount: Micros): number => Math.ceil(amount / MICROS_PER_CENT);
export const centsDown = (amount: Micros): number => Math.floor(amount / MICROS_PER_CENT);

export function dollars(amount: Micros): string {
  if (amount > 0 && amount < MICROS_PER_CENT / 2) return '<$0.01';
  return (amount / 1e6).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
}
