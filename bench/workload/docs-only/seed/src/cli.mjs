import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const LEVELS = ['debug', 'info', 'warn', 'error'];

function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      level: { type: 'string', short: 'l', default: 'info' },
      match: { type: 'string', short: 'm', default: '' },
      tail: { type: 'string', short: 'n', default: '50' },
      count: { type: 'boolean', short: 'c', default: false },
    },
  });
  const lowest = LEVELS.indexOf(values.level);
  if (lowest < 0) throw new Error(`--level takes ${LEVELS.join(', ')}`);
  if (!/^[1-9]\d*$/.test(values.tail)) throw new Error('--tail takes a whole number above 0');
  if (positionals.length !== 1) throw new Error('name one log file');

  const lines = readFileSync(positionals[0], 'utf8')
    .split(/\r?\n/)
    .filter((line) => LEVELS.indexOf(line.split(' ')[1]?.toLowerCase()) >= lowest && line.includes(values.match));
  if (values.count) console.log(lines.length);
  else for (const line of lines.slice(-Number(values.tail))) console.log(line);
  return lines.length > 0 ? 0 : 1;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`logslice: ${error.message}`);
  process.exitCode = 2;
}
