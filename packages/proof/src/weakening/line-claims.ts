/** Claims where there is no syntax tree to read them from. */

import type { Claim } from './claims.ts';

const SKIP = /^\s*(?:skip|pending|exit|return|next)\b|\b(?:xit|xdescribe|xcontext|Skip|Ignore|Disabled)\b/;

/** Each line of an expectation, or of a test in a language without a parser. In the latter, a line stands under the last skip or exit above it. */
export function readLineClaims(text: string, isCode: boolean): Claim[] {
  let under = '';
  return text.split('\n').flatMap((written, at) => {
    const line = written.trim().replace(/,$/, '');
    if (line === '' || (isCode && /^(?:#(?![[!])|\/\/|-- )/.test(line))) return [];
    const claim = { key: `${under}\n${line}`, line: at + 1, text: line };
    if (isCode && SKIP.test(line)) under = line;
    return claim;
  });
}

/** Each `>>>` example with its output, and each line of an example in Rust's or Go's documentation. */
export function readExamples(text: string): Claim[] {
  const examples =
    /^[ \t]*>>> .*(?:\n[ \t]*(?!>>>|"""|''')\S.*)*|^[ \t]*\/\/[/!] ?```\w*\r?\n(?:.*\n)*?[ \t]*\/\/[/!] ?```|^[ \t]*\/\/ (?:Unordered o|O)utput:.*(?:\n[ \t]*\/\/.*)*/gm;
  return [...text.replaceAll('\r\n', '\n').matchAll(examples)].flatMap(({ 0: example, index, input }) => {
    const [line, lines] = [input.slice(0, index).split('\n').length, example.split('\n').map((one) => one.trim())];
    const keys = example.includes('```') ? lines.map((one) => `${lines[0]} ${one}`) : [lines.join('\n')];
    return keys.map((key) => ({ key, line, text: lines[0] ?? '' }));
  });
}
