import { decodeText, type Level } from '@open-autonomy/core';
import { isCollection, isNode, isScalar, parseDocument } from 'yaml';

export interface PolicyChoices {
  level?: Level | undefined;
  commands: string[];
  setupSteps: Record<string, unknown>[];
}

/** Writes the choices into a valid policy, and keeps its comments and other settings. */
export function withChoices(policy: Uint8Array | string, { level, commands, setupSteps }: PolicyChoices): string {
  const document = parseDocument(decodeText(policy));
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
  return document.toString({ lineWidth: 0 });
}
