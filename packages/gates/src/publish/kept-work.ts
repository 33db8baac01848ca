/** Work that was not published is named on its thread, and kept for the next attempt. */

import type { Draft } from '../log/record.ts';
import { askInNewIssue } from '../operator/questions.ts';
import { listSome, paragraphs } from '../text/format.ts';

export interface KeptWork {
  item: number | null;
  agent: string;
  /** Why it was not published. */
  why: string;
  /** Where a person finds the files of the run, with its patch. */
  link: string;
  /** The commit that holds it, if it may be in the repository and could be put there. */
  commit: string | undefined;
  omitted?: string[] | undefined;
}

/** The ref for kept work. It lies outside `refs/heads`, so that no workflow starts on it and no clone fetches it. */
export function keptRef(commit: string): string {
  return `refs/open-autonomy/kept/${commit}`;
}

export function keptWorkDraft({ item, agent, why, link, commit, omitted = [] }: KeptWork): Draft {
  const reason = `The work of ${agent} is kept as the patch \`change.patch\`, with the files of its run: ${link}`;
  const body = paragraphs(
    `The change of ${agent} was not published. ${why}`,
    reason,
    commit &&
      `It is also the git ref \`${keptRef(commit)}\`${item === null ? '' : ', which the next attempt starts from'}.`,
    omitted.length > 0 && `It changed ${listSome(omitted)} too, which no commit of this repository can hold.`,
  );
  if (item === null) return askInNewIssue({ type: 'inform', from: agent, text: body });
  return {
    kind: 'notice/kept',
    issue: item,
    agent,
    reason,
    detail: { kept: commit },
    effects: [{ type: 'comment', item, body }],
  };
}
