import { UserError } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { withLocalPorts, withRepository } from '@open-autonomy/engine/repository';
import {
  asRead,
  describeParts,
  foldThread,
  type Pull,
  readMarker,
  STATUS_MARKER,
  shortSha,
  showDiff,
} from '@open-autonomy/gates';
import { describeChange } from '@open-autonomy/operator/waiting';
import { type CodeHost, openLogView, type Repository, readThread } from '@open-autonomy/runtime';
import { baseReader, summarise } from '@open-autonomy/substrate-local';
import { indent, show } from '../terminal/output.ts';
import { requireItem } from './tasks.ts';

const MAX_DIFF_CHARS = 5_000_000;

interface Remark {
  author: string;
  at: string;
  body: string;
}

/**
 * The commit that a proposal's diff starts from. After a merge commit the base's tip holds the head, so the merge's
 * first parent is used instead.
 */
async function findStart(repository: Repository, pull: Pull): Promise<string | undefined> {
  const [landed] = pull.state === 'merged' && pull.mergeSha ? await repository.recentCommits(pull.mergeSha, 1) : [];
  const tip = landed?.parents[0] ?? (await repository.tip(pull.baseBranch));
  return tip && repository.mergeBase(tip, pull.headSha);
}

/** The comments and reviews, less what is shown apart: the status, the evidence, and the text `told`. */
async function listRemarks(host: CodeHost, items: number[], told: string): Promise<Remark[]> {
  const timelines = await Promise.all(items.map((one) => host.timeline(one)));
  return timelines
    .flatMap(({ comments, reviews }) => [...comments.map((one) => ({ ...one, at: one.createdAt })), ...reviews])
    .filter(
      ({ body }) =>
        ![STATUS_MARKER, 'evidence'].includes(readMarker(body) ?? '') &&
        asRead(host.wording, body, { keepsTags: true }).trim() !== told,
    )
    .map(({ author, at, body }) => ({ author: author.login, at, body }))
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

export function showTask(number: number, options: CommonOptions & { diff?: boolean }): Promise<void> {
  return withRepository(options, (local) =>
    withLocalPorts(local, async (ports) => {
      const { host, log, repository } = ports;
      const item = await requireItem(local, number);
      const { snapshot, index } = await openLogView(log);
      const history = await readThread(snapshot, number);
      const task = summarise(item, history);
      const proposed = item.kind === 'pull' ? number : task.proposal;
      const pull = proposed === undefined ? undefined : await host.pull(proposed);
      if (options.diff && !pull) throw new UserError(`#${number} has no proposal, so there is no diff.`);
      const remarks = await listRemarks(host, [...new Set([number, proposed ?? number])], `${task.note} ${task.ask}`);

      const { policy } = (await baseReader(process.env)(ports)).installation;
      const start = pull && (await findStart(repository, pull));
      const changed = start && pull ? await repository.diff(start, pull.headSha) : [];
      const files = changed.map(({ path, lines }) => ({ path, lines }));
      const evidence = pull && describeChange(policy, foldThread(history), pull.number, pull.headSha).proof;
      const command = start && pull && `git diff ${shortSha(start)} ${shortSha(pull.headSha)}`;
      const parts = describeParts({ policy, index }, number)?.replaceAll('**', '');
      const shown = options.diff ? showDiff(changed, MAX_DIFF_CHARS) : undefined;
      const diff = shown && { text: shown.text, truncated: shown.unseen.length > 0 };
      const read = (body: string): string => indent(asRead(host.wording, body, { keepsTags: true }));
      show(options, { ...task, body: item.body, pull, files, evidence, command, remarks, diff }, () =>
        [
          `#${number} ${item.title}`,
          `${item.kind === 'pull' ? pull?.state : task.state}, by ${item.author.login}${item.labels.map((name) => ` [${name}]`).join('')}`,
          pull && `Proposal #${pull.number} is ${pull.state}: ${pull.branch} at ${shortSha(pull.headSha)}`,
          item.body.trim() && `\n${read(item.body)}`,
          ...remarks.map(
            ({ author, at, body }) => `\n${author}, ${at.slice(0, 16).replace('T', ' ')} UTC\n${read(body)}`,
          ),
          parts && `\n${parts}`,
          files.length > 0 &&
            `\nFiles:\n${indent(files.map(({ path, lines }) => `${path} (${lines} changed lines)`).join('\n'))}`,
          evidence && `\n${evidence}`,
          diff && `\n${diff.text}${diff.truncated ? '\n[Not all of it is shown.]' : ''}`,
          command && `\nThe diff: ${command}`,
          task.ask && !remarks.at(-1)?.body.includes(task.ask) && `\nNext: ${task.ask}`,
        ]
          .filter(Boolean)
          .join('\n'),
      );
    }),
  );
}
