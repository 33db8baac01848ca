import { isDeepStrictEqual } from 'node:util';
import { decodeText, type Level } from '@open-autonomy/core';
import { isCollection, isNode, isScalar, parse, parseDocument } from 'yaml';

export interface PolicyChoices {
  level?: Level | undefined;
  commands: string[];
  setupSteps: Record<string, unknown>[];
}

/** The library indents a comment that follows an indented one, and a commented-out section would then nest. */
function withMarginComments(written: string, original: string): string {
  const atMargin = new Set(original.match(/^#.*/gm));
  const text = written.replace(/^ +(#.*)/gm, (line, comment: string) => (atMargin.has(comment) ? comment : line));
  // Inside a block of text, such a line is no comment.
  const isSame = isDeepStrictEqual(parseDocument(text).toJS(), parse(written));
  return isSame ? text : written;
}

/** Writes the choices into a valid policy, and keeps its comments and other settings. */
export function withChoices(policy: Uint8Array | string, { level, commands, setupSteps }: PolicyChoices): string {
  const original = decodeText(policy);
  const document = parseDocument(original);
  if (isScalar(document.contents)) document.contents = null;

  const set = (section: string, key: string, value: unknown): void => {
    if (!isCollection(document.get(section))) document.set(section, document.createNode({}));
    const old = document.getIn([section, key], true);
    const node = document.createNode(value);
    if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
    document.setIn([section, key], node);
  };
  if (level) set('autonomy', 'level', level);
  if (commands.length > 0) set('ci', 'commands', commands);
  if (setupSteps.length > 0) set('gh-actions', 'setup_steps', setupSteps);
  return withMarginComments(document.toString({ lineWidth: 0 }), original);
}
