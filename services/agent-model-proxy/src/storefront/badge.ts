import { makeBadge } from 'badge-maker';
import { dollars } from '../money.ts';
import { describeRunway, type Funding, type Health, judgeHealth } from './funding.ts';

const COLORS: Record<Health, string> = { good: '#1a7f5a', low: '#b25e09', empty: '#c2362f', unmetered: '#3a6ac9' };

function describeError({ balance, runway, burn }: Funding): string {
  if (balance === undefined) return `${dollars(burn)} a day`;
  if (balance === 0) return 'needs funding';
  return runway === undefined ? dollars(balance) : `${dollars(balance)}, ${describeRunway(runway)}`;
}

export function badge(funding: Funding | undefined): string {
  const label = 'agent funding';
  if (!funding) return makeBadge({ label, message: 'not public', color: 'grey' });
  return makeBadge({ label, message: describeError(funding), color: COLORS[judgeHealth(funding)] });
}
