import type { YAMLError } from 'yaml';
import type { TreeFault } from './tree-faults.ts';

const SYNTAX_HINTS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'indent with spaces',
  BAD_INDENT: 'check the indentation, and that each bracket above is closed',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation, and put text that holds `: ` in quotes',
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and then a space',
  BAD_SCALAR_START: 'put the text in quotes',
  TAG_RESOLVE_FAILED: 'put text that starts with `!` in quotes',
  BAD_DQ_ESCAPE: 'use single quotes around text with a backslash',
};

function syntaxFault({ code, message, pos }: YAMLError): TreeFault {
  if (code === 'RESOURCE_EXHAUSTION') return { rule: 'limit', message: 'the file is nested too deeply', range: pos };
  if (code === 'MULTIPLE_DOCS') {
    return { rule: 'yaml-syntax', message: 'a second document starts here', hint: 'remove the `---`', range: pos };
  }
  return { rule: 'yaml-syntax', message, hint: SYNTAX_HINTS[code], range: pos };
}

/** Slips that the parser stumbles over, and reports as something else. */
const CAUSES: (Omit<TreeFault, 'range'> & { pattern: RegExp })[] = [
  {
    pattern: /^```/gm,
    rule: 'yaml-syntax',
    message: 'this is a Markdown code fence, not YAML',
    hint: 'remove the line',
  },
  {
    pattern: /\u00A0(?<=^ *(?:- )?(?:[\w-]+:|-)?\u00A0)/gm,
    rule: 'typography',
    message: 'this is a no-break space, which YAML does not read as a space',
    hint: 'retype the line with plain spaces',
  },
];

/** The parser's complaints or, where they have a known cause, that cause alone. */
export function syntaxFaults(text: string, errors: readonly YAMLError[]): TreeFault[] {
  if (errors.length === 0) return [];
  const causes = CAUSES.flatMap(({ pattern, ...fault }) =>
    [...text.matchAll(pattern)].map(({ index }) => ({ ...fault, range: [index] })),
  );
  if (causes.length > 0) return causes;
  const tabs = errors.filter(({ code }) => code === 'TAB_AS_INDENT');
  return (tabs.length > 0 ? tabs : errors).map(syntaxFault);
}
