import { dollars, fromCents, type Micros } from '../money.ts';
import { DAY } from '../time.ts';
import type { Funding } from './funding.ts';

const DATE = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });
export const shortDate = (time: number): string => DATE.format(time);

/** A round amount, at least this high, whose half is whole cents too. */
function ceilingFor(amount: Micros): Micros {
  const least = Math.max(amount, fromCents(10));
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 3, 4, 6, 8].find((step) => step * power >= least) ?? 10) * power;
}

export function layOutChart(days: Funding['days']): { amounts: string[]; bars: object[]; dates: string[] } {
  const top = ceilingFor(Math.max(...days.map(({ spent }) => spent)));
  const slot = 100 / days.length;
  const percent = (value: number): string => `${value.toFixed(2)}%`;
  const bars = days.map(({ day, spent }, index) => {
    const height = spent > 0 ? Math.max(1, (100 * spent) / top) : 0;
    return {
      x: percent((index + 0.14) * slot),
      width: percent(0.72 * slot),
      y: percent(100 - height),
      height: percent(height),
      title: `${shortDate(day * DAY)}: ${dollars(spent)}`,
    };
  });
  const dates = [days[0], days[days.length >> 1]].map((each) => shortDate((each?.day ?? 0) * DAY));
  return { amounts: [top, top / 2, 0].map((amount) => dollars(amount)), bars, dates };
}
