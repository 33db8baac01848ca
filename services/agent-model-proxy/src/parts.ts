import { Bearers } from './forward/bearers.ts';
import { Flights } from './forward/flights.ts';
import type { ForwardParts } from './forward/parts.ts';
import { Prefixes } from './forward/prefixes.ts';
import { Upstream } from './forward/upstream.ts';
import { CallLedger } from './ledger/calls.ts';
import { Runs } from './ledger/runs.ts';
import type { Log } from './log.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { Catalog } from './models/catalog.ts';
import type { Settings } from './settings.ts';
import type { Store } from './store/store.ts';
import type { Clock } from './time.ts';

/** What one running instance is made of. */
export interface Parts extends ForwardParts {
  metrics: Metrics;
  store: Store;
  runs: Runs;
  calls: CallLedger;
}

export function assemble(settings: Settings, store: Store, now: Clock, log: Log): Parts {
  const runs = new Runs(store, settings.caps, now);
  const flights = new Flights();
  return {
    settings,
    now,
    log,
    store,
    runs,
    flights,
    metrics: createMetrics(() => flights.count),
    calls: new CallLedger(store, settings.caps, now),
    unsettled: new Set(),
    catalog: new Catalog(settings, now),
    bearers: new Bearers(runs, now),
    prefixes: new Prefixes(),
    upstream: new Upstream(),
  };
}
