import { variableOf } from '@open-autonomy/core';
import { type DecisionRecord, shortSha, someOf, tamperingOf } from '@open-autonomy/gates';
import { LOG_BRANCH, type LogSnapshot } from '@open-autonomy/runtime';
import { failed, passed, type SetupFinding } from './finding.ts';
import { type Subject, variableCommand } from './subject.ts';

const COMMITS_SEARCHED = 10_000;
const ACCEPTED_VARIABLE = 'AUTONOMY_LOG_ACCEPTED';

/** The commits of the default branch that name a head of the log, newest first, since the last accepted one. */
async function anchorsOf({ repository, tip, variables = {} }: Subject): Promise<{ sha: string; head: string }[]> {
  const commits = await repository.recentCommits(tip, COMMITS_SEARCHED);
  const accepted = variableOf(variables, ACCEPTED_VARIABLE)?.toLowerCase() ?? '';
  const end = accepted.length < 7 ? -1 : commits.findIndex(({ sha }) => sha.startsWith(accepted));
  return commits.slice(0, end < 0 ? undefined : end).flatMap(({ sha, message }) => {
    // Ours is the last, after any text that a model wrote.
    const head = [...message.matchAll(/^Decision-Log: ([0-9a-f]{40})\s*$/gm)].at(-1)?.[1];
    return head ? [{ sha, head }] : [];
  });
}

function parsed<T>(text: string | undefined): T | undefined {
  try {
    return JSON.parse(text ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

async function damageIn(snapshot: LogSnapshot): Promise<{ count: number; signs: string[] }> {
  const files = [...(await snapshot.readFolders([LOG_BRANCH]))].filter(([path]) =>
    /\/decisions\/[^/]+\.json$/.test(path),
  );
  const records = files.flatMap(([, text]) => parsed<DecisionRecord>(text) ?? []);
  const length = parsed<{ seq: number }>(await snapshot.readFile('index.json'))?.seq;
  const signs = length === undefined ? ['Its `index.json` is missing or is not JSON.'] : tamperingOf(records, length);
  return { count: records.length, signs };
}

export async function checkLog(subject: Subject): Promise<SetupFinding> {
  const { log } = subject;
  // The tip was read first, so every head that it names is older than this snapshot.
  const [anchors, snapshot] = await Promise.all([anchorsOf(subject), log.snapshot()]);
  const absent = new Set(anchors.length > 0 ? await log.absent(anchors.map(({ head }) => head)) : []);
  const orphans = anchors.filter(({ head }) => absent.has(head));
  const [newest] = orphans;
  if (newest) {
    const message = `\`${LOG_BRANCH}\` was rewritten or deleted: it lacks the commits that the \`Decision-Log\` trailers of ${someOf(orphans.map(({ sha }) => shortSha(sha)))} name.`;
    const fix = `Restore it from a clone that has ${newest.head}, or from the repository's Activity page. If the change was meant, run ${variableCommand(subject, ACCEPTED_VARIABLE, newest.sha)}.`;
    return failed('log', message, fix);
  }
  if (!snapshot.head) return passed('log', 'No decision is recorded yet.');
  const { count, signs } = await damageIn(snapshot);
  if (signs.length > 0) {
    const fix = `Find the commit with \`git log --stat --diff-filter=MD origin/${LOG_BRANCH} -- ${LOG_BRANCH}\`, and revert it.`;
    return failed('log', `\`${LOG_BRANCH}\` was altered. ${signs.slice(0, 5).join(' ')}`, fix);
  }
  return passed('log', `Records: ${count}, all intact. Merges that name the log: ${anchors.length}, all matched.`);
}
