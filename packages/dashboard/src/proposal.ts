/** A proposal with its evidence, and the buttons that answer it. */

import type { ProposedChange } from '@open-autonomy/chat';
import { CONTROL_CHARACTERS, UserError } from '@open-autonomy/core';
import { showDiff } from '@open-autonomy/gates';
import { OBJECT_ID } from '@open-autonomy/git';
import { plural } from '@open-autonomy/install/compile/describe';
import type { Shown } from './frame.ts';

const DIFF_CHARS = 200_000;

/** A file's heading lasts until its first hunk. After that, `+++` and `---` start changed lines. */
function colourLines(patch: string): { text: string; colour: string | undefined }[] {
  let isHeading = true;
  return patch
    .trimEnd()
    .split('\n')
    .map((line) => {
      isHeading = line.startsWith('diff --git ') || (isHeading && !line.startsWith('@@'));
      const colour = isHeading || line.startsWith('@@') ? 'dim' : { '+': 'good', '-': 'bad' }[line.charAt(0)];
      return { text: line, colour };
    });
}

/** A character that would hide or reorder code is shown by its number. */
function revealControls(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase()}⟩`);
}

/** What the template `proposal` shows. */
export async function readProposal(
  { connection: { repository, base }, link }: Shown,
  item: number,
  { sha, summary, proof, review }: ProposedChange,
  isHeld: boolean,
): Promise<object> {
  const files = await repository.diff((await base()).tip, sha);
  const { text, unseen } = showDiff(files, DIFF_CHARS);
  const changed = files.reduce((sum, file) => sum + file.lines, 0);
  return {
    sha,
    isHeld,
    link: link(`/items/${item}`),
    facts: { Summary: summary, Proof: proof.replaceAll('\n\n', '\n'), Review: review },
    size: `${plural(files.length, 'file')}, ${plural(changed, 'line')}`,
    lines: colourLines(revealControls(text)),
    unseen: unseen.map(({ path, why }) => `${revealControls(path)} (${why})`).join(', '),
  };
}

/** The operator's command that a button stands for. */
export function toCommand(action: string, sha: string, text: string): string {
  const words: Record<string, string> = {
    approve: `approve ${sha}`,
    hold: 'pause',
    resume: 'resume',
    change: `run ${text}`,
    answer: `answer ${text}`,
    retry: `retry ${text}`,
  };
  if (!Object.hasOwn(words, action) || !(['answer', 'retry'].includes(action) || OBJECT_ID.test(sha)))
    throw new UserError('That is no button of this page.');
  if (['change', 'answer'].includes(action) && text.trim() === '')
    throw new UserError('Write your words first. Nothing was done.');
  return (words[action] ?? '').trim();
}
