import { quote } from '../diagnostics/suggest.ts';

// Cron libraries accept more than GitHub does (seconds, `L`, `?`, 7 for Sunday), so its dialect is spelled out here.

interface Field {
  name: string;
  min: number;
  max: number;
  words?: string[];
}

const FIELDS: Field[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of the month', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ') },
  { name: 'day of the week', min: 0, max: 6, words: 'SUN MON TUE WED THU FRI SAT'.split(' ') },
];

const ALIASES = new Map([
  ['hourly', '0 * * * *'],
  ['daily', '0 0 * * *'],
  ['midnight', '0 0 * * *'],
  ['weekly', '0 0 * * 0'],
  ['monthly', '0 0 1 * *'],
  ['yearly', '0 0 1 1 *'],
  ['annually', '0 0 1 1 *'],
]);

const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const GITHUB_MIN_MINUTES = 5;

export interface CronFault {
  message: string;
  hint: string;
}

function expand(part: string, { name, min, max, words }: Field): number[] | CronFault {
  const fault = (why: string, hint: string): CronFault => ({ message: `the ${name} ${quote(part)} ${why}`, hint });
  const match = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(part);
  if (!match)
    return fault(
      'is not cron as GitHub reads it',
      'use `*`, numbers, ranges such as `1-5`, lists, and steps such as `*/15`',
    );
  const [, from, to, step] = match;
  const numberOf = (word: string): number =>
    /^\d+$/.test(word) ? Number(word) : min + (words?.indexOf(word.toUpperCase()) ?? -1);
  const first = from === undefined ? min : numberOf(from);
  const last = to === undefined ? (from === undefined || step !== undefined ? max : first) : numberOf(to);
  if ([first, last].some((value) => value < min || value > max)) {
    return fault(
      'is out of range',
      `use ${min} to ${max}${words ? `, or ${words[0]} (${min}) to ${words.at(-1)}` : ''}`,
    );
  }
  if (first > last) return fault('runs backwards', `write two ranges: ${quote(`${first}-${max},${min}-${last}`)}`);
  const stride = Number(step ?? 1);
  if (stride < 1 || stride > max - min + 1) {
    return fault('has a step that does not fit', `a step counts within its own field, so use 1 to ${max - min + 1}`);
  }
  return Array.from({ length: Math.floor((last - first) / stride) + 1 }, (_, index) => first + index * stride);
}

export function cronFault(cron: string, runsOnGitHub: boolean): CronFault | undefined {
  const spelled = ALIASES.get(cron.trim().toLowerCase().replace(/^@/, ''));
  if (spelled) return { message: `GitHub does not read ${quote(cron)}`, hint: `write ${quote(`"${spelled}"`)}` };
  const texts = cron.trim().split(/\s+/);
  if (texts.length !== FIELDS.length) {
    return {
      message: `a cron line has 5 fields, and this has ${texts.length}`,
      hint: `they are ${FIELDS.map(({ name }) => name).join(', ')}`,
    };
  }
  const values: number[][] = [];
  for (const [index, field] of FIELDS.entries()) {
    const found = new Set<number>();
    for (const part of texts[index]?.split(',') ?? []) {
      const expanded = expand(part, field);
      if (!Array.isArray(expanded)) return expanded;
      for (const value of expanded) found.add(value);
    }
    values.push([...found].sort((a, b) => a - b));
  }
  const [minutes = [], , [firstDay = 1] = [], months = []] = values;
  if (texts[4] === '*' && months.every((month) => firstDay > (DAYS_IN_MONTH[month - 1] ?? 0))) {
    return { message: `${quote(cron)} never comes`, hint: `none of its months has a day ${firstDay}` };
  }
  const isTooOften = minutes.some((minute, index) => (minutes[index + 1] ?? Infinity) - minute < GITHUB_MIN_MINUTES);
  if (!runsOnGitHub || !isTooOften) return undefined;
  return {
    message: `GitHub runs a schedule at most every ${GITHUB_MIN_MINUTES} minutes`,
    hint: 'start the line with `*/5`, or with one minute such as `17`',
  };
}
