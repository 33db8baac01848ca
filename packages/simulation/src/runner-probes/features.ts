/** What a runner may leave out. A capability counts only if it works for an agent that holds it, and for no other. */
import { REVIEW_STATUS } from '@open-autonomy/gates';
import { hasEnded } from '@open-autonomy/substrate-local';
import type { Observations } from './operations.ts';
import type { Bench, Plan } from './rig.ts';

/** How long to wait for the probe to time out. Its timeout is one minute, the shortest that a profile can ask for. */
const TIMEOUT_PATIENCE_MS = 90_000;
const MAX_CONCURRENT = 2;
const MAX_REQUESTS = 2;

const asking = (effect: object): Plan => ({ result: { effects: [effect] } });

export async function capabilities(bench: Bench): Promise<Observations> {
  const { host, idle } = bench.rig;
  async function granted(holder: string, item: number, plan: Plan, happened: () => Promise<boolean>): Promise<boolean> {
    const after = async (agent: string): Promise<boolean> => {
      await bench.perform(agent, item, plan);
      await idle();
      return happened();
    };
    return !(await after('plain')) && (await after(holder));
  }
  const item = await bench.task();
  const seen: Observations = {};
  seen['tasks:converse'] = await granted('able', item, asking({ type: 'comment', body: 'A word.' }), async () =>
    (await host.timeline(item)).comments.some(({ body }) => body.includes('A word.')),
  );
  seen['tasks:author'] = await granted('able', item, asking({ type: 'label', labels: ['mark'] }), async () =>
    Boolean((await host.item(item))?.labels.includes('mark')),
  );
  seen['agent:launch'] = await granted('able', item, asking({ type: 'launch', agent: 'launched' }), async () =>
    Boolean(bench.seen('launched')),
  );

  // The review that follows the proposal by itself must not pass it, or the verdict below would show nothing.
  bench.plan('judge', { result: { verdict: 'human_required', risk: 'low' } });
  seen['code:propose'] = await granted(
    'proposer',
    item,
    { writes: 'change.txt' },
    async () => (await host.openPulls()).length > 0,
  );
  seen['code:review'] = await granted('judge', item, { result: { verdict: 'pass', risk: 'low' } }, async () => {
    const [pull] = await host.openPulls();
    return (
      !!pull &&
      (await host.checks(pull.headSha)).some(({ name, state }) => name === REVIEW_STATUS && state === 'passed')
    );
  });

  const busy = await bench.task();
  const held = await bench.launch('launched', busy, { holds: true });
  await bench.begun(held);
  const tried = async (
    effect: object | undefined,
    happened: (prompt: string) => Promise<boolean>,
  ): Promise<boolean> => {
    const after = async (agent: string): Promise<boolean> =>
      happened((await bench.perform(agent, undefined, effect ? asking({ ...effect, item: busy }) : {}))?.prompt ?? '');
    return !(await after('plain')) && (await after('able'));
  };
  seen['agent:list'] = await tried(undefined, async (prompt) => prompt.includes(`launched on #${busy}`));
  // This launch is queued behind the held run, and its prompt shows whose words it got.
  const instruct = (agent: string, type: string, text: string): Promise<unknown> =>
    bench.perform(agent, undefined, asking({ type, item: busy, agent: 'queued', text }));
  await instruct('able', 'launch', 'First words.');
  await instruct('able', 'update_launch', 'Allowed words.');
  await instruct('plain', 'update_launch', 'Refused words.');
  seen['agent:cancel'] = await tried({ type: 'cancel' }, async () => (await bench.ended(held, 5000)) === 'cancelled');
  if (!hasEnded(await bench.toStatus(held))) await bench.finish(held);
  await idle();
  seen['agent:update'] = !!bench.seen('queued')?.prompt.includes('Allowed words.');
  return seen;
}

export async function triggers(bench: Bench): Promise<Observations> {
  const { host, idle, tick, push } = bench.rig;
  const item = await bench.task();
  const fires = async (agent: string, cause: () => Promise<unknown>): Promise<boolean> => {
    const early = bench.seen(agent);
    await cause();
    await idle();
    return !early && !!bench.seen(agent);
  };
  return {
    dispatch: !!(await bench.perform('plain', item, {})),
    cron: await fires('ticker', tick),
    issues: await fires('labelled', () => host.addLabels(item, ['probe'])),
    push: await fires('pushed', push),
  };
}

export async function parameters(bench: Bench): Promise<Observations> {
  const { host, idle } = bench.rig;
  const item = await bench.task();
  await host.comment(item, '/agent commanded some words');
  await idle();
  const params = bench.seen('commanded')?.params;
  return {
    'subject.ref': params?.REF === String(item),
    'subject.actor': params?.ACTOR === host.self.login,
    'subject.actorRole': params?.ROLE === 'admin',
    'subject.text': params?.TEXT === 'some words',
    'trigger.kind': params?.KIND === 'issue_comment',
  };
}

async function capsConcurrency(bench: Bench): Promise<boolean> {
  const runs = [];
  let atOnce = 0;
  while (runs.length <= MAX_CONCURRENT) {
    const run = await bench.launch('plain', await bench.task(), { holds: true });
    runs.push(run);
    if (await bench.begun(run)) atOnce += 1;
  }
  for (const run of runs) await bench.release(run);
  await bench.rig.idle();
  const sightings = await Promise.all(runs.map((run) => bench.sighting(run)));
  return atOnce === MAX_CONCURRENT && sightings.every(Boolean);
}

export async function limits(bench: Bench): Promise<Observations> {
  const maxConcurrent = await capsConcurrency(bench);
  await bench.perform('spender', await bench.task(), {});
  return { maxConcurrent, budget: bench.modelRequests() === MAX_REQUESTS };
}

export async function timeout(bench: Bench): Promise<Observations> {
  const run = await bench.launch('slow', await bench.task(), { holds: true });
  const began = await bench.begun(run);
  const status = await bench.ended(run, TIMEOUT_PATIENCE_MS);
  if (!status) await bench.finish(run);
  return { timeout: !!began && status === 'failed' && !(await bench.hasPulse(run)) };
}
