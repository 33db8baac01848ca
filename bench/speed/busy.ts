// Starts many changes together on the simulator, and counts what each merge costs. Build first.
import { startStage } from '@open-autonomy/scenarios';
import { completeOptions } from '@open-autonomy/simulation/simulate';

const CHANGES = Number(process.argv[2] ?? 20);
const TARGET = CHANGES === 1 ? 75 : 90;

const numbers = Array.from({ length: CHANGES }, (_, at) => at + 1);

const setting = {
  id: 'busy',
  repo: {
    files: { 'test.sh': 'ls docs\n', 'docs/index.md': '# Pages\n' },
    policy: { autonomy: { level: 'auto-merge' }, ci: { commands: ['sh test.sh'] } },
  },
  model: {
    developer: numbers.map((item) => ({
      item,
      shell: [`echo Page > docs/${item}.md`],
      result: { summary: 'Add it.' },
    })),
    reviewer: [{ result: { summary: 'It is what was asked for.', verdict: 'pass', risk: 'low' } }],
  },
};
const { hosting, substrate, state, close } = await startStage(setting, '.', await completeOptions());

function tally(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

try {
  const owner = hosting.repository.as('owner');
  for (const number of numbers) await owner.openIssue({ title: `Add page ${number}`, body: 'One line.' });
  await substrate.settle({});
  const [before, began] = [await state(), hosting.github.now().getTime()];
  for (const number of numbers) await owner.comment(number, '/agent developer');
  await substrate.settle({});
  const { merges, requests, runs } = await state();
  const ours = requests.slice(before.requests.length).filter(({ job }) => job);
  const counted = ours.filter(({ path, status }) => path !== '/rate_limit' && status !== 304);
  const jobs = runs
    .slice(before.runs.length)
    .flatMap(({ workflow, jobs }) =>
      jobs.flatMap(({ id, conclusion }) => (conclusion === 'skipped' ? [] : `${workflow}/${id}: ${conclusion}`)),
    );
  const failed = runs.flatMap((run) => run.jobs).find(({ conclusion }) => conclusion === 'failure');
  if (failed) console.log(`The first job that failed:\n${failed.log}`);
  if (process.env.TRACE) for (const one of ours) console.log(one.job, one.method, one.path, one.status);
  console.table(tally(jobs));
  console.table(
    tally(
      counted.map(
        ({ method, path }) =>
          `${method} ${path.replace(/^\/repos\/[^/]+\/[^/]+|\?.*/g, '').replace(/\b[\da-f]*\d[\da-f]*\b/g, 'N')}`,
      ),
    ),
  );
  const each = Number((counted.length / CHANGES).toFixed(1));
  const refused = counted.filter(({ status }) => status === 403).length;
  const met = each <= TARGET && merges.length === CHANGES;
  console.table([
    {
      changes: CHANGES,
      merged: merges.length,
      minutes: Math.round((hosting.github.now().getTime() - began) / 60_000),
      refused,
      jobs: jobs.length,
      each,
      target: TARGET,
      met,
    },
  ]);
} finally {
  await close();
}
