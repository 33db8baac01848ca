import { isDeepStrictEqual } from 'node:util';
import { type Change, decodeText, POLICY_PATH } from '@open-autonomy/core';
import { isCollection, isNode, isScalar, parse, parseDocument } from 'yaml';

/** By a path such as `section.key`. Undefined removes the key. */
export type PolicyEdits = Record<`${string}.${string}`, unknown>;

/**
 * Puts comments that were at the margin back there. The library indents a comment that follows an indented one, and a
 * commented-out section would then nest.
 */
function withMarginComments(written: string, original: string): string {
  const atMargin = new Set(original.match(/^#.*/gm));
  const text = written.replace(/^ +(#.*)/gm, (line, comment: string) => (atMargin.has(comment) ? comment : line));
  // Keep the result only if the data is unchanged, since a `#` line inside a block of text is no comment.
  const isSame = isDeepStrictEqual(parseDocument(text).toJS(), parse(written));
  return isSame ? text : written;
}

/** Writes values into valid YAML by their key paths, and keeps its comments and other settings. */
export function editYaml(content: Uint8Array | string, edits: [path: string[], value: unknown][]): string {
  const original = decodeText(content);
  const document = parseDocument(original);
  if (isScalar(document.contents)) document.contents = null;
  for (const [path, value] of edits) {
    if (value === undefined) {
      if (document.hasIn(path)) document.deleteIn(path);
      continue;
    }
    for (const parent of path.slice(1).map((_, end) => path.slice(0, end + 1)))
      if (!isCollection(document.getIn(parent))) document.setIn(parent, document.createNode({}));
    const [old, node] = [document.getIn(path, true), document.createNode(value)];
    if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
    document.setIn(path, node);
  }
  return withMarginComments(document.toString({ lineWidth: 0 }), original);
}

export function editPolicy(policy: Uint8Array | string, edits: PolicyEdits): string {
  return editYaml(
    policy,
    Object.entries(edits).map(([path, value]) => [path.split('.'), value]),
  );
}

export function withPolicy(change: Change, content: string): Change {
  return withContent(change, POLICY_PATH, content);
}

/**
 * Makes the change for `path` write this content. The compiler never rewrites a seeded file, but here the maintainer
 * has asked for it.
 */
export function withContent(change: Change, path: string, content: string): Change {
  if (change.path !== path || change.action === 'conflict') return change;
  const file = { path, content, ownership: change.ownership };
  return { path: file.path, ownership: file.ownership, action: change.action === 'create' ? 'create' : 'update', file };
}
