import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@open-autonomy/core';
import { decodeText, POLICY_PATH } from '@open-autonomy/core';
import { isCollection, isNode, isScalar, parse, parseDocument } from 'yaml';

/** By `section.key`. Undefined removes the key. */
export type PolicyEdits = Record<`${string}.${string}`, unknown>;

/** The library indents a comment that follows an indented one, and a commented-out section would then nest. */
function withMarginComments(written: string, original: string): string {
  const atMargin = new Set(original.match(/^#.*/gm));
  const text = written.replace(/^ +(#.*)/gm, (line, comment: string) => (atMargin.has(comment) ? comment : line));
  // Inside a block of text, such a line is no comment.
  const isSame = isDeepStrictEqual(parseDocument(text).toJS(), parse(written));
  return isSame ? text : written;
}

/** Writes the edits into a valid policy, and keeps its comments and other settings. */
export function editPolicy(policy: Uint8Array | string, edits: PolicyEdits): string {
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
  for (const [path, value] of Object.entries(edits)) {
    const [section = '', key = ''] = path.split('.');
    if (value !== undefined) set(section, key, value);
    else if (isCollection(document.get(section))) document.deleteIn([section, key]);
  }
  return withMarginComments(document.toString({ lineWidth: 0 }), original);
}

/** The compiler never rewrites a policy. Here the maintainer has asked for it. */
export function withPolicy(change: Change, content: string): Change {
  if (change.path !== POLICY_PATH || change.action === 'conflict') return change;
  const file = { path: POLICY_PATH, content, ownership: change.ownership };
  return { path: file.path, ownership: file.ownership, action: change.action === 'create' ? 'create' : 'update', file };
}
