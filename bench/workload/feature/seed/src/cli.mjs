import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { select, table } from './report.mjs';

try {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { category: { type: 'string' } } });
  if (positionals.length !== 1) throw new Error('name one file of expenses');
  const entries = JSON.parse(readFileSync(positionals[0], 'utf8'));
  process.stdout.write(table(select(entries, values)));
} catch (error) {
  console.error(`expenses: ${error.message}`);
  process.exitCode = 2;
}
