// Times the local commands in a repository of 3,000 files and of 30,000, and a run to a merge in a small one. Build first.
import { makeLocalRepository } from './local-repository.ts';

const COMMANDS = [
  ['run', 'developer', 'Add usage'],
  ['tasks', 'add', 'Another'],
  ['tasks', 'list'],
  ['tasks', 'show', '1', '--diff'],
  ['status'],
  ['why', '1'],
  ['report'],
  ['doctor'],
  ['upgrade'],
  ['backtest'],
  ['ask', 'What is this?'],
];
const rows: Record<string, Record<string, string>> = {};

for (const count of (process.argv[2] ?? '10,3000,30000').split(',').map(Number)) {
  const pages = Array.from({ length: count }, (_, at) => [`docs/${at % 100}/${at}.md`, `Page ${at}\n`]);
  const { time, close } = await makeLocalRepository(Object.fromEntries(pages), ['echo Usage >> README.md']);
  try {
    for (const args of COMMANDS) {
      const { seconds, processorSeconds, stdout } = await time(...args);
      if (args[0] === 'run' && !/merged/.test(stdout)) throw new Error(`It did not merge:\n${stdout}`);
      const name = args.slice(0, args[0] === 'tasks' ? 2 : 1).join(' ');
      rows[name] = {
        ...rows[name],
        [`${count} files`]: `${seconds.toFixed(2)} s, processor ${processorSeconds.toFixed(2)} s`,
      };
    }
  } finally {
    await close();
  }
}
console.table(rows);
