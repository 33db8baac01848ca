import { printable } from '@open-autonomy/core';
import { type Moment, type Report, sumTotals } from '../result.ts';
import { chooseTone, counted, dollars, findPlace, seconds, type Tone } from './format.ts';

const TIME_WIDTH = 6;
const JOB_WIDTH = 28;
const KIND_WIDTH = 24;
const LOG_LINES = 15;
const LOG_COLUMNS = 200;

/** A run of text in one style. The terminal and the picture in the docs both draw these. */
export type Span = [text: string, style: Tone | 'dim' | 'strong'];

const CODES: Record<Span[1], number> = { plain: 0, strong: 1, dim: 2, bad: 31, good: 32, wait: 33 };

function oneLine(text: string, width: number): string {
  const characters = [...printable(text).replace(/\s+/g, ' ').trim()];
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('');
}

export function momentLines(moment: Moment, columns: number): Span[][] {
  const time: Span = [`${seconds(moment.elapsed_ms).padStart(TIME_WIDTH)}  `, 'dim'];
  const indent: Span = [' '.repeat(TIME_WIDTH + 8), 'plain'];
  const room = columns - indent[0].length;
  switch (moment.kind) {
    case 'step':
      return [[time, [oneLine(moment.text, room), 'strong']]];
    case 'model':
      return [
        [time, [`  … ${moment.agent} asks its model${moment.item === null ? '' : ` about #${moment.item}`}`, 'dim']],
      ];
    case 'decision': {
      const reason = oneLine(moment.reason.replaceAll('`', ''), Math.max(room - KIND_WIDTH - 3, 20));
      return [[indent, [`${moment.name.padEnd(KIND_WIDTH + 2)} `, chooseTone(moment.name)], [reason, 'plain']]];
    }
    case 'job': {
      const { name, conclusion, duration_ms: duration, api_requests: requests, errors } = moment;
      const facts = [
        ...(conclusion === 'success' ? [] : [conclusion]),
        seconds(duration),
        counted(requests, 'API request'),
      ];
      const mark: Span = [conclusion === 'success' ? '  ✓ ' : '  ✗ ', chooseTone(conclusion)];
      return [
        [time, mark, [`${name.padEnd(JOB_WIDTH)} `, 'plain'], [facts.join(', '), 'dim']],
        ...errors.map((error): Span[] => [indent, [printable(error), 'bad']]),
      ];
    }
  }
}

/** Often the cause of a failed simulation, such as a test command that cannot run on this machine. */
function firstFailedLog({ passed, runs }: Report): Span[][] {
  const jobs = runs.flatMap(({ workflow, jobs }) => jobs.map((job) => ({ workflow, ...job })));
  const job = passed ? undefined : jobs.find(({ conclusion }) => conclusion === 'failure');
  if (!job) return [];
  const all = (job.log.split('##[error]', 1)[0] ?? '').trimEnd().split('\n');
  // A failed command is told with the part of its log that names the cause, which may be long.
  const command = all.lastIndexOf('The checks failed.') + 1;
  const told = command > 0 ? all.slice(command) : all.slice(-LOG_LINES);
  const lines =
    told.length > 3 * LOG_LINES ? [...told.slice(0, 2 * LOG_LINES), '[…]', ...told.slice(-LOG_LINES)] : told;
  return [
    [],
    [[`The log of ${job.workflow}/${job.id}, up to its failure:`, 'strong']],
    ...lines.map((line): Span[] => [[`  ${printable(line).slice(0, LOG_COLUMNS)}`, 'dim']]),
  ];
}

export function summaryLines(report: Report): Span[][] {
  const { jobs, apiRequests, modelRequests, usdCents } = sumTotals(report);
  const items = [...report.issues, ...report.pulls].sort((one, other) => one.number - other.number);
  const totals = [
    counted(jobs, 'job'),
    counted(apiRequests, 'API request'),
    `${counted(modelRequests, `${report.model} model call`)} metered at ${dollars(usdCents)}`,
  ];
  return [
    [],
    ...items.map((item): Span[] => {
      const state = 'merged' in item && item.merged ? 'merged' : item.state;
      const labels = item.labels.length > 0 ? `  ${printable(item.labels.join(', '))}` : '';
      const name = `${'head' in item ? 'Pull request' : 'Issue'} #${item.number}`;
      return [
        [name.padEnd(18), 'plain'],
        [state.padEnd(8), chooseTone(state)],
        [oneLine(item.title, 70), 'plain'],
        [labels, 'dim'],
      ];
    }),
    ...firstFailedLog(report),
    ...report.failures.flatMap((failure): Span[][] => [
      [],
      [
        [`${findPlace(failure)}: `, 'bad'],
        [printable(failure.message), 'plain'],
      ],
    ]),
    [],
    [
      [`${report.id} ${report.passed ? 'passed' : 'failed'}`, report.passed ? 'good' : 'bad'],
      [` in ${seconds(report.duration_ms)}: ${totals.join(', ')}.`, 'plain'],
    ],
  ];
}

export function paint(lines: Span[][], hasColour: boolean): string {
  const span = ([text, style]: Span): string =>
    hasColour && style !== 'plain' ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
  return lines.map((line) => `${line.map(span).join('')}\n`).join('');
}
