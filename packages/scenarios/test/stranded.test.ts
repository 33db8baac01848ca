import { expect, test } from 'vitest';
import { nothingStranded } from '../src/invariants/no-dead-ends.ts';

const REFUSED = { status: 403, job: 'developer/admit' };

test.each([
  [{ launches: [{ item: 1, state: 'requested' }] }, [REFUSED], 1],
  [{ outbox: [{ item: 1 }], line: [2, 3] }, [REFUSED], 2],
  [{ launches: [{ item: 1, state: 'queued' }] }, [REFUSED], 0],
  [{ runs: [{ item: 1 }] }, [{ ...REFUSED, injected: true }], 0],
])('%j after %j strands %i', (index, requests, count) => {
  const git = { objects: () => [JSON.stringify(index)] };
  expect(nothingStranded({ state: { requests, git } })).toHaveLength(count);
});
