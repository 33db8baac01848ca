import type { CallLedger, Settlement } from '../ledger/calls.ts';
import type { Log } from '../log.ts';
import type { Metrics } from '../metrics.ts';
import type { Catalog } from '../models/catalog.ts';
import type { Settings } from '../settings.ts';
import type { Clock } from '../time.ts';
import type { Bearers } from './bearers.ts';
import type { Flights } from './flights.ts';
import type { Prefixes } from './prefixes.ts';
import type { Upstream } from './upstream.ts';

/** What forwarding a call needs. The proxy keeps its books in a database, and a guard keeps them in memory. */
export interface ForwardParts {
  settings: Settings;
  now: Clock;
  log: Log;
  metrics: Pick<Metrics, 'call' | 'refusal'>;
  calls: Pick<CallLedger, 'reserve' | 'settle'>;
  /** Settlements that failed because the ledger was out of reach. */
  unsettled: Set<Settlement>;
  catalog: Catalog;
  bearers: Bearers;
  flights: Flights;
  prefixes: Prefixes;
  upstream: Upstream;
}
