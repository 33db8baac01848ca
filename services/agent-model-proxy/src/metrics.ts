import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Micros } from './money.ts';

export interface Metrics {
  registry: Registry;
  call(call: { provider: string; booked: string; cost: Micros; overran: boolean; ms: number }): void;
  refusal(code: string): void;
  lost(calls: number): void;
}

/** No label names a repository, so the series stay few and tell nothing private. */
export function createMetrics(callsInFlight: () => number): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `model_proxy_${name}_total`, help, labelNames, registers });
  function gauge(name: string, help: string, read: () => number): void {
    const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
  }

  const calls = counter('calls', 'Calls sent to a provider, by how they were booked.', 'provider', 'booked');
  const spend = counter('spend_usd', 'Dollars booked.', 'provider');
  const overruns = counter('reservations_exceeded', 'Calls billed above their reservation. It should stay 0.');
  const refusals = counter('refusals', 'Requests that the proxy refused.', 'code');
  const lost = counter('lost_calls', 'Calls of a dead instance, booked at their reservation.');
  const buckets = [0.1, 1, 5, 15, 60, 300, 1800];
  const seconds = new Histogram({ name: 'model_proxy_call_seconds', help: 'Duration of calls.', buckets, registers });
  gauge('model_proxy_calls_in_flight', 'Calls that are waiting or under way.', callsInFlight);
  gauge('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());

  return {
    registry,
    call({ provider, booked, cost, overran, ms }) {
      calls.inc({ provider, booked });
      spend.inc({ provider }, cost / 1e6);
      seconds.observe(ms / 1000);
      if (overran) overruns.inc();
    },
    refusal: (code) => refusals.inc({ code }),
    lost: (count) => lost.inc(count),
  };
}
