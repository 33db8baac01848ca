import type { TestReport } from '@open-autonomy/runtime';

const NO_SUCH_NAME = [
  /\b(?:Import|ModuleNotFound|Name|NoMethod|Load|Syntax|Indentation)Error\b|\bcannot import name\b|\bhasattr\(/,
  /(?:module|(?<!'NoneType' )object) (?:'[\w.]+' )?has no attribute|unexpected keyword argument|positional arguments? but/,
  /\bis not (?:defined|a function|a constructor)\b|Cannot find (?:module|package)|does not provide an export named/,
  /'undefined'.{0,40}'function'|'function'.{0,40}'undefined'|Call to undefined|command not found/s,
  /\berror(?:\[E\d+\]| TS\d+| CS\d+)|could not compile|COMPILATION ERROR|\[build failed\]|:\d+:\d+: (?:fatal )?error:|undefined reference to/,
];

/** Whether a failure is about a name that is not there. Such a test has not tried any behaviour. */
export function lacksName(message: string): boolean {
  return NO_SUCH_NAME.some((pattern) => pattern.test(message));
}

export function sumReports(reports: readonly TestReport[]): TestReport | undefined {
  if (reports.length === 0) return undefined;
  return {
    ran: reports.reduce((sum, { ran }) => sum + ran, 0),
    names: reports.flatMap(({ names }) => names),
    failures: reports.flatMap(({ failures }) => failures),
    isBroken: reports.some(({ isBroken }) => isBroken),
  };
}

/** The line of an output that names an error. */
export function findErrorLine(output: string): string {
  const lines = output.trim().split('\n');
  const at = lines.findLastIndex((line) => /^[\w.]*(?:Error|Exception|Warning)\b/.test(line));
  // A message that ends in a colon goes on below.
  return (lines.at(at)?.endsWith(':') ? lines.slice(at).slice(0, 3).join(' ') : (lines.at(at) ?? '')).trim();
}
