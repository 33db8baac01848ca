import { stripVTControlCharacters } from 'node:util';
import { digest } from './digest.ts';
import { clip } from './format.ts';
import { redact } from './redact.ts';

const NOISE = [
  /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)?/g,
  /\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b,? +\w+ +\w+/g,
  /\b\d\d?:\d\d:\d\d(?:\.\d+)?/g,
  /\b\d+(?:\.\d+)? ?(?:[mµn]?s|sec(?:ond)?s?|min(?:ute)?s?)\b/g,
  /\bduration\w*:? *[\d.]+/gi,
  /\b(?:0x)?[0-9a-f][0-9a-f-]{6,}\b/gi,
  /\b(?:pid|port)[ =:]+\d+|:\d+(?::\d+)?\b/gi,
  // Only the last part of an absolute path is the same from run to run.
  /(?<![\w.-])\/(?:[\w.@+-]+\/)+/g,
];

/** The same for two failures that differ only in times, ids, line numbers and the folders of the run. */
export function failureSignature(kind: string, parts: readonly string[]): string {
  const steady = parts.map((part) =>
    NOISE.reduce((text, noise) => text.replace(noise, ''), stripVTControlCharacters(part))
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase(),
  );
  return `${kind}:${digest(steady.sort())}`;
}

const TELLING = /\b(?:error|fail(?:ed|ure|s)?|panic|exception|assert\w*|expected|traceback|not ok)\b|[✗✖×]/i;
const EXCERPT_CHARS = 6000;
const TAIL_LINES = 25;

/** The useful part of a log: its first failures with the lines around them, and its end. */
export function logExcerpt(log: string): string {
  // Before anything is cut, since half of a credential is not recognised.
  const lines = redact(log)
    .split('\n')
    .map((line) => clip(line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z /, ''), 300))
    .filter((line) => line.trim() !== '');
  const early = lines.slice(0, -TAIL_LINES);
  const telling = early.map((line) => TELLING.test(line));
  const failures = early.filter((_, at) => telling.slice(Math.max(0, at - 4), at + 2).includes(true));
  const tail = lines
    .slice(-TAIL_LINES)
    .join('\n')
    .slice(-EXCERPT_CHARS / 2);
  if (early.length === 0) return tail;
  return [clip(failures.join('\n'), EXCERPT_CHARS - tail.length - 5), '[…]', tail].filter(Boolean).join('\n');
}
