/** The Runner contract. Every runner must pass the core rows. */
import { isDeepStrictEqual } from 'node:util';
import { HostError } from '@open-autonomy/runtime';
import { type Bench, waitFor } from './rig.ts';

/** A row of the matrix, and whether the runner was seen to do it. */
export type Observations = Record<string, boolean>;

const AWKWARD = { text: 'a "b"\n$(c) ${{ d }} é', empty: '' };

function unlessRefused(error: unknown): undefined {
  if (error instanceof HostError && error.kind === 'refused') return undefined;
  throw error;
}

export async function core(bench: Bench): Promise<Observations> {
  const { runner } = bench.rig;
  const item = await bench.task();
  const isListed = async (id: string): Promise<boolean> => (await runner.list()).some((run) => run.id === id);
  const hold = { holds: true };

  const run = await bench.launch('plain', item, hold, AWKWARD);
  const wanted = {
    id: run.id,
    agent: 'plain',
    status: 'running',
    ref: String(item),
    params: { plan: run.params.plan, ...AWKWARD },
  };
  const given = (await bench.begun(run))?.params;
  const seen: Observations = {
    launch: run.id !== '' && isDeepStrictEqual({ ...run }, wanted),
    get: isDeepStrictEqual(await runner.get(run.id), wanted) && (await runner.get('999999999')) === undefined,
    'params pass through': isDeepStrictEqual(given, wanted.params),
  };
  const wasListed = await isListed(run.id);
  seen['ends as done'] = (await bench.finish(run)) === 'done';
  seen.list = wasListed && !(await isListed(run.id));
  seen['ends as failed'] = (await bench.finish(await bench.launch('plain', item, hold), 'failed')) === 'failed';

  const ways = {
    cancel: (id: string) => runner.cancel(id),
    update: (id: string) => runner.update(id, { status: 'cancelled' }),
  };
  for (const [name, end] of Object.entries(ways)) {
    const held = await bench.launch('plain', await bench.task(), hold);
    const began = await bench.begun(held);
    await end(held.id);
    const status = await bench.ended(held);
    const stopped = await waitFor(async () => !(await bench.hasPulse(held)), 30_000);
    // Cancelling a run that has ended must do no harm.
    await runner.cancel(held.id);
    seen[name] = !!began && status === 'cancelled' && !!stopped && !(await isListed(held.id));
  }
  await bench.rig.idle();
  return seen;
}

export async function furtherOperations(bench: Bench): Promise<Observations> {
  const { runner, person } = bench.rig;
  const run = await bench.launch('plain', await bench.task(), { holds: true });
  await bench.begun(run);
  const becomes = async (status: 'paused' | 'running' | 'done'): Promise<boolean> =>
    !!(await runner.update(run.id, { status }).catch(unlessRefused)) && (await bench.toStatus(run)) === status;
  const beats = async (wanted: boolean): Promise<boolean> =>
    !!person || !!(await waitFor(async () => (await bench.hasPulse(run)) === wanted, 15_000));

  const paused = (await becomes('paused')) && (await beats(false));
  const resumed = paused && (await becomes('running')) && (await beats(true));
  const done = await becomes('done');
  if (!done) await bench.finish(run);
  await bench.rig.idle();
  return { pause: paused, resume: resumed, 'set to done': done };
}
