/** One page that needs no network and runs no script. */
import { printable } from '@open-autonomy/core';
import { pageRenderer, renderDocument } from '@open-autonomy/pages';
import { renderInlineMarkdown, renderMarkdown, withoutOurTags } from '@open-autonomy/pages/markdown';
import { toKind } from '../decisions.ts';
import { TEMPLATES } from '../generated/templates.ts';
import { type Report, sumTotals } from '../result.ts';
import { chooseTone, counted, dollars, findPlace, seconds } from './format.ts';

const MAX_DIFF_LINES = 2000;

function diffLines(diff: string): { text: string; colour?: string | undefined }[] {
  const lines = diff.trimEnd().split('\n');
  const shown = lines.slice(0, MAX_DIFF_LINES).map((text) => ({
    text,
    colour: /^(diff |index |@@|\+\+\+ |--- |new file|deleted file)/.test(text)
      ? 'dim'
      : { '+': 'good', '-': 'bad' }[text.charAt(0)],
  }));
  return lines.length > MAX_DIFF_LINES ? [...shown, { text: `… ${lines.length - MAX_DIFF_LINES} more lines` }] : shown;
}

const render = pageRenderer(TEMPLATES, {
  ...{ counted, diffLines, dollars, findPlace, seconds, toKind, tone: chooseTone },
  prose: (text: string) => renderMarkdown(withoutOurTags(text)),
  inline: renderInlineMarkdown,
  indented: (value: unknown) => JSON.stringify(value, null, 2),
  shortSha: (sha: string) => sha.slice(0, 7),
});

export function renderPage(report: Report): string {
  const totals = sumTotals(report);
  const figures = {
    Merged: `${report.pulls.filter(({ merged }) => merged).length} of ${report.pulls.length}`,
    Jobs: totals.jobs,
    'API requests': totals.apiRequests,
    Decisions: report.decisions.length,
    'Metered spend': dollars(totals.usdCents),
    Time: seconds(report.duration_ms),
  };
  const jobs = report.runs.flatMap(({ workflow, event, jobs: own }) =>
    own
      .filter(({ log }) => log !== '')
      .map((job) => ({ ...job, workflow, event, conclusion: job.conclusion ?? 'pending' })),
  );
  const body = render('report', { ...report, figures, jobs });
  return printable(renderDocument({ title: `${report.id} · open-autonomy simulate`, body }));
}
