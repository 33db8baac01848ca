// Notes what it was given, then does what the conformance suite has planned for it.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const { AUTONOMY_PARAMS, AUTONOMY_PROMPT_FILE, AUTONOMY_RESULT_FILE } = process.env;
const params = JSON.parse(AUTONOMY_PARAMS ?? '{}');
const prompt = AUTONOMY_PROMPT_FILE ? readFileSync(AUTONOMY_PROMPT_FILE, 'utf8') : '';
const name = params.plan ?? /^Agent: (.+)$/m.exec(prompt)?.[1] ?? 'unknown';
const file = (ending) => join(readFileSync('probe-folder.txt', 'utf8'), `${name}.${ending}`);
const plan = existsSync(file('plan')) ? JSON.parse(readFileSync(file('plan'), 'utf8')) : {};

writeFileSync(file('draft'), JSON.stringify({ params, prompt }));
renameSync(file('draft'), file('seen'));

const outcome = file('outcome');
for (let beats = 0; plan.holds && !existsSync(outcome); beats += 1) {
  writeFileSync(file('pulse'), String(beats));
  await sleep(100);
}
if (plan.holds && readFileSync(outcome, 'utf8') === 'failed') process.exit(1);
if (plan.writes) writeFileSync(plan.writes, 'A change.\n');
if (AUTONOMY_RESULT_FILE) writeFileSync(AUTONOMY_RESULT_FILE, JSON.stringify({ summary: 'A probe.', ...plan.result }));
