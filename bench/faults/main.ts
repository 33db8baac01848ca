import { Command, InvalidArgumentError, Option } from 'commander';
import { buildTrace, type Campaign, runCampaign } from './campaign.ts';
import { withGround } from './history.ts';
import { SABOTAGES } from './sabotage.ts';

const SEEDS_SHOWN = 6;

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 999999999.');
}

const options = new Command('npm run bench:faults --')
  .description('Drive the gates and the runtime through seeded histories of faults, and audit each.')
  .option('--histories <n>', 'how many to play (default: 10000, or 1 with --seed)', wholeNumber)
  .option('--seed <s>', 'the first seed (default: 1)', wholeNumber)
  .option('--trace', 'print the first history even if it passes')
  .addOption(
    new Option('--sabotage <name>', 'break one safeguard, to see the auditor fail').choices(Object.keys(SABOTAGES)),
  )
  .option('--json', 'print the result as JSON')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ histories?: number; seed?: number; trace?: true; sabotage?: string; json?: true }>();

function printSummary({ histories, failures, reached }: Campaign, seconds: number): void {
  for (const [title, counts] of Object.entries(reached)) {
    const parts = Object.entries(counts).sort(([a], [b]) => a.localeCompare(b));
    console.log(`${title}: ${parts.map(([name, count]) => `${name} ${count}`).join(', ') || 'none'}\n`);
  }
  const found = failures.flatMap(({ seed, violations }) => violations.map((violation) => ({ seed, ...violation })));
  const toKind = ({ invariant, message }: (typeof found)[number]): string =>
    `${invariant} ${message.replace(/\w*\d\w*/g, '')}`;
  for (const kind of new Set(found.map(toKind))) {
    const alike = found.filter((violation) => toKind(violation) === kind);
    const seeds = [...new Set(alike.map(({ seed }) => seed))];
    const more = seeds.length > SEEDS_SHOWN ? ` and ${seeds.length - SEEDS_SHOWN} more` : '';
    console.log(
      `FAILED ${alike[0]?.invariant}: ${alike[0]?.message} Seed ${seeds.slice(0, SEEDS_SHOWN).join(', ')}${more}.`,
    );
  }
  const verdict =
    failures.length > 0 ? `${failures.length} broke an invariant. Replay one with --seed S` : 'no violation';
  console.log(`${histories} histories in ${seconds.toFixed(0)} s of processor time: ${verdict}.`);
}

await withGround(async (ground) => {
  const { seed = 1, histories = options.seed ? 1 : 10_000 } = options;
  const sabotage = SABOTAGES[options.sabotage ?? ''];
  const onProgress = ({ histories: done, failures }: Campaign): void => {
    if (done % 1000 === 0)
      console.error(
        `${done} of ${histories}. Failed seeds: ${failures.map((failure) => failure.seed).join(', ') || 'none'}`,
      );
  };
  const campaign = await runCampaign(ground, { seed, histories }, { ...sabotage, onProgress });
  const { user, system } = process.cpuUsage();
  const seconds = (user + system) / 1e6;
  process.exitCode = campaign.failures.length > 0 ? 1 : 0;
  if (options.json) return console.log(JSON.stringify({ ...campaign, seconds }, null, 2));
  const traced = options.trace ? seed : campaign.failures[0]?.seed;
  if (traced) console.log(`Seed ${traced}:\n${await buildTrace(ground, traced, sabotage)}\n`);
  printSummary(campaign, seconds);
});
