import { quote, SKILLS_DIR, UserError } from '@open-autonomy/core';
import { paragraphs, shortSha } from '@open-autonomy/gates';
import { type RepositoryConnection, type RepositoryOptions, withConnection } from '@open-autonomy/operator/connection';
import { withOperations } from '@open-autonomy/operator/operations';
import { openLogView } from '@open-autonomy/runtime';
import { watchFrom } from '@open-autonomy/substrate-local';
import { indent, print, show } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

/** A candidate is a skill in an agent's open proposal. Skills are protected, so it merges only once a person approves. */

interface Candidate {
  name: string;
  agent: string;
  item: number;
  pull: number;
  sha: string;
  diff: string;
}

async function readCandidates({ host, log, repository, base }: RepositoryConnection): Promise<Candidate[]> {
  const [{ index }, { tip }] = await Promise.all([openLogView(log), base()]);
  const candidates: Candidate[] = [];
  for (const { agent, item, pr } of Object.values(index.proposals)) {
    const pull = pr === null ? undefined : await host.pull(pr);
    if (item === null || pull?.state !== 'open') continue;
    const files = await repository.diff(tip, pull.headSha);
    const names = files.flatMap(({ path }) => (path.startsWith(`${SKILLS_DIR}/`) ? path.split('/').slice(2, 3) : []));
    // Show the whole diff, because an approval is of the whole commit.
    const diff = files.map(({ patch }) => patch).join('');
    for (const name of new Set(names))
      candidates.push({ name, agent, item, pull: pull.number, sha: pull.headSha, diff });
  }
  return candidates;
}

async function requireCandidate(connection: RepositoryConnection, name: string): Promise<Candidate> {
  const found = (await readCandidates(connection)).filter(
    (one) => one.name === name || `#${one.pull}` === name.replace(/^(?=\d)/, '#'),
  );
  const pulls = [...new Set(found.map(({ pull }) => pull))];
  if (!found[0])
    throw new UserError(`There is no candidate ${quote(name)}. \`open-autonomy skills candidates\` lists them.`);
  if (pulls.length > 1)
    throw new UserError(`Several proposals change ${name}. Give the number of one: ${pulls.join(', ')}.`);
  return found[0];
}

export function listCandidates(options: RepositoryOptions): Promise<void> {
  return withConnection(options, async (connection) => {
    const candidates = await readCandidates(connection);
    const texts = candidates.map(({ name, agent, pull, sha, diff }) =>
      paragraphs(
        `${name}: proposed by ${agent} in #${pull}`,
        indent(diff),
        `Next: open-autonomy skills approve ${name} ${shortSha(sha)}, or open-autonomy skills reject ${name}`,
      ),
    );
    show(options, { candidates }, () => paragraphs(...texts) || 'No skill waits for you.');
  });
}

export function approveCandidate(name: string, commit: string | undefined, options: RepositoryOptions): Promise<void> {
  return untilInterrupted((signal) =>
    withOperations({ ...options, command: 'skills' }, signal, async ({ operations, connection }) => {
      const { item, sha } = await requireCandidate(connection, name);
      if (commit && !sha.startsWith(commit))
        throw new UserError(
          `${name} has changed since ${commit}. Read it again with \`open-autonomy skills candidates\`.`,
        );
      print(await operations.command(connection.host.self.login, item, `approve ${sha}`));
    }),
  );
}

export function rejectCandidate(name: string, words: string[], options: RepositoryOptions): Promise<void> {
  return withConnection(options, async (connection) => {
    const { pull, agent } = await requireCandidate(connection, name);
    if (connection.local) await watchFrom(connection.local);
    if (words.length > 0) await connection.host.comment(pull, words.join(' '));
    await connection.host.closeItem(pull, 'not_planned');
    print(`Closed #${pull}. It stays on record, and ${agent} cannot propose the same change again.`);
  });
}
