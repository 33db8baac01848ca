import { LOG_BRANCH } from '@open-autonomy/core';
import { type DecisionRecord, findTampering, listSome, shortSha } from '@open-autonomy/gates';
import { LOG_ACCEPTED_VARIABLE, type LogSnapshot, logAnchors } from '@open-autonomy/runtime';
import { failed, passed, type SetupFinding } from './finding.ts';
import { type Subject, variableCommand } from './subject.ts';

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
  const signs = length === undefined ? ['Its `index.json` is missing or is not JSON.'] : findTampering(records, length);
  return { count: records.length, signs };
}

export async function checkLog(subject: Subject): Promise<SetupFinding> {
  const { log, repository, tip, variables = {} } = subject;
  const [{ anchors, orphans }, snapshot] = await Promise.all([
    logAnchors(repository, log, tip, variables),
    log.snapshot(),
  ]);
  const [newest] = orphans;
  if (newest) {
    const message = `\`${LOG_BRANCH}\` was rewritten or deleted: it lacks the commits that the \`Decision-Log\` trailers of ${listSome(orphans.map(({ sha }) => shortSha(sha)))} name.`;
    const fix = `Restore it from a clone that has ${newest.head}, or from the repository's Activity page. If the change was meant, run ${variableCommand(subject, LOG_ACCEPTED_VARIABLE, newest.sha)}.`;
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
