import { Lexer } from 'yaml';
import { MAX_DEPTH, type TreeFault } from './tree-faults.ts';

/** Words, signs and runs of space. A profile with 100 agents has some 10,000. */
const MAX_TOKENS = 1_000_000;

/** The limits that are checked before parsing, since parsing is what a file past them makes slow. */
export function sizeFault(text: string): TreeFault | undefined {
  let [offset, tokens, brackets, dashes] = [0, 0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') brackets += 1;
    else if (token === ']' || token === '}') brackets = Math.max(0, brackets - 1);
    else if (token === '-' || token === '?') dashes += 1;
    else if (token.includes('\n')) dashes = 0;
    // A bracket that was left open is a slip of syntax, which the parser explains better.
    if (brackets + dashes > 4 * MAX_DEPTH)
      return { rule: 'limit', message: `the file is nested more than ${MAX_DEPTH} levels deep`, range: [offset] };
    tokens += 1;
    if (tokens > MAX_TOKENS)
      return { rule: 'limit', message: `the file has more than ${MAX_TOKENS} words and signs`, range: [offset] };
    // The lexer's own marks are not in the text.
    if (text.startsWith(token, offset)) offset += token.length;
  }
  return undefined;
}
