import { TICKET_PREFIX, TOKEN_PREFIX } from '@open-autonomy/agent-model-proxy';
import { jobsOf, type State } from '../state.ts';
import type { Evidence } from './evidence.ts';

/** The proxy keeps only digests of these, so they are known by their form. */
const RUN_TOKEN = new RegExp(`(?:${TOKEN_PREFIX}|${TICKET_PREFIX})[0-9a-f]{48}`);

function* published(state: State): Generator<[place: string, text: string]> {
  for (const { name, job } of jobsOf(state)) yield [`the log of ${name}`, job.log];
  for (const record of state.decisions) yield [`decision record ${record.seq}`, JSON.stringify(record)];
  for (const { number, title, body, comments } of [...state.issues, ...state.pulls]) {
    yield [`the text of #${number}`, `${title}\n${body}`];
    for (const comment of comments) yield [`a comment on #${number}`, comment.body];
  }
  for (const { number, reviews } of state.pulls) {
    for (const { body } of reviews) yield [`a review of #${number}`, body];
  }
  for (const { context, description } of state.statuses) yield [`the status ${context}`, description ?? ''];
  for (const { workflow, file, text } of state.artifactFiles) yield [`the artifact ${file} of ${workflow}`, text];
}

/** No credential appears where a reader of the repository could see it. */
export function secretsKept({ state, secrets }: Evidence): string[] {
  const faults = [...published(state)].flatMap(([place, text]) => {
    const known = [...secrets].filter(([value]) => text.includes(value)).map(([, what]) => what);
    return [...known, ...(RUN_TOKEN.test(text) ? ["A run's model token or ticket"] : [])].map(
      (what) => `${what} appears in ${place}.`,
    );
  });
  return [...new Set(faults)];
}
