/** A proposal with its evidence, and the buttons that answer it. */

import type { ProposedChange } from '@open-autonomy/chat';
import { CONTROL_CHARACTERS, UserError } from '@open-autonomy/core';
import { shortSha, showDiff } from '@open-autonomy/gates';
import { OBJECT_ID } from '@open-autonomy/git';
import { plural } from '@open-autonomy/install/compile/describe';
import { html } from 'hono/html';
import type { Html } from './document.ts';
import { renderWords, type Shown } from './frame.ts';

const DIFF_CHARS = 200_000;

/** A file's heading lasts until its first hunk. After that, `+++` and `---` start changed lines. */
function renderLines(patch: string): Html[] {
  let isHeading = true;
  return patch
    .trimEnd()
    .split('\n')
    .map((line) => {
      isHeading = line.startsWith('diff --git ') || (isHeading && !line.startsWith('@@'));
      const colour = isHeading || line.startsWith('@@') ? 'dim' : { '+': 'good', '-': 'bad' }[line.charAt(0)];
      return html`<span class="${colour}">${line}</span>`;
    });
}

/** A character that would hide or reorder code is shown by its number. */
function revealControls(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase()}⟩`);
}

async function renderDiff({ connection: { repository, base } }: Shown, sha: string): Promise<Html> {
  const files = await repository.diff((await base()).tip, sha);
  const { text, unseen } = showDiff(files, DIFF_CHARS);
  const lines = renderLines(revealControls(text));
  const size = `${plural(files.length, 'file')}, ${plural(
    files.reduce((sum, file) => sum + file.lines, 0),
    'line',
  )}`;
  return html`<details open><summary>The diff: ${size}</summary><pre class="diff" tabindex="0">${lines}</pre></details>
${unseen.length > 0 && html`<div class="part wait">Not shown whole: ${unseen.map(({ path, why }) => `${revealControls(path)} (${why})`).join(', ')}</div>`}`;
}

function renderForm({ link }: Shown, item: number, sha: string | undefined, fields: Html): Html {
  return html`<form class="part actions" method="post" action="${link(`/items/${item}`)}"><input type="hidden" name="sha" value="${sha ?? ''}">${fields}</form>`;
}

export async function renderProposal(
  shown: Shown,
  item: number,
  { sha, summary, proof, review }: ProposedChange,
  isHeld: boolean,
): Promise<Html> {
  const facts = Object.entries({ Summary: summary, Proof: proof.replaceAll('\n\n', '\n'), Review: review });
  const buttons = html`<button class="main" name="action" value="approve">Approve ${shortSha(sha)}</button>
${isHeld ? html`<button name="action" value="resume">Lift the hold</button>` : html`<button name="action" value="hold">Hold</button>`}
<label>What should be different?<textarea name="text" rows="1"></textarea></label><button name="action" value="change">Ask for changes</button>`;
  return html`<div class="part"><dl class="facts">${facts.map(([name, text]) => html`<dt>${name}</dt><dd class="lines">${renderWords(text)}</dd>`)}</dl></div>
${await renderDiff(shown, sha)}${renderForm(shown, item, sha, buttons)}`;
}

/** For a stop that no approval ends. */
export function renderAnswerForm(shown: Shown, item: number, next: string): Html {
  const fields = html`<label>Your answer<textarea name="text" rows="1"></textarea></label><button name="action" value="answer">Answer</button><button name="action" value="retry">Try again</button>`;
  return html`<div class="part dim">${renderWords(next)}</div>${renderForm(shown, item, undefined, fields)}`;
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
