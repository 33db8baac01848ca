/** The facts about a pull request's head that a step may ask for. */

import { describeError, WORKFLOWS_DIR } from '@open-autonomy/core';
import {
  type Check,
  codeSpan,
  type Edits,
  findHead,
  type HeadFacts,
  logExcerpt,
  type Situation,
  type ThreadState,
} from '@open-autonomy/gates';
import { baseTip, findBaseBranch } from './base-branch.ts';
import type { Job } from './job.ts';
import { readSteering } from './steering.ts';

/**
 * Adds its log to a failed check. The log only informs the next attempt, so the failure stands if it cannot be read.
 */
export async function withLog({ host }: Job, { logId, ...check }: Check): Promise<Check> {
  if (check.state !== 'failed' || !logId) return check;
  const detail = await host
    .checkLog(logId)
    .then(logExcerpt, (error: unknown) => `Its log could not be read. ${describeError(error)}`);
  return { ...check, detail };
}

async function namedChecks(job: Job, head: string): Promise<Check[]> {
  const { required_checks, optional_checks } = job.installation.policy.ci;
  const wanted = [...required_checks, ...optional_checks].map((name) => name.toLowerCase());
  const checks = (await job.host.checks(head)).filter(({ name }) => wanted.includes(name.toLowerCase()));
  return Promise.all(checks.map((check) => withLog(job, check)));
}

function workflowChecks(job: Job, state: ThreadState, head: string): Promise<Check[]> {
  return Promise.all(
    (findHead(state, head).round?.workflows ?? []).map(async ({ file, run }): Promise<Check> => {
      const definition = (): Promise<string | undefined> => job.repository.readFile(head, `${WORKFLOWS_DIR}/${file}`);
      const { headSha, ...outcome } = await job.host.workflowRun(run, definition);
      // A run on another commit leaves the check pending. The run was started by branch, which may have moved first.
      return headSha === head
        ? withLog(job, { name: file, ...outcome, ...(outcome.state === 'pending' && { isRunning: true }) })
        : { name: file, state: 'pending' };
    }),
  );
}

/** Judges each of `ci.workflows` as the head has it, since a dispatch runs the branch's own copy of the file. */
async function readExposure({ installation, repository, host }: Job, head: string): Promise<string[]> {
  const findings = installation.policy.ci.workflows.map(async (file) => {
    const yaml = await repository.readFile(head, `${WORKFLOWS_DIR}/${file}`);
    return (yaml === undefined ? ['It does not exist.'] : host.judgeWorkflow(yaml, installation.policy)).map(
      (finding) => `${codeSpan(file)}: ${finding}`,
    );
  });
  return (await Promise.all(findings)).flat();
}

async function listEdits({ host }: Job, { item, pull }: Situation): Promise<Edits> {
  const [ofItem, ofPull] = await Promise.all([
    item.kind === 'issue' ? host.edits(item.number) : [],
    pull ? host.edits(pull.number) : [],
  ]);
  return { item: ofItem, pull: ofPull };
}

/** The facts that are read once in a job. The others can change from one moment to the next. */
export const FIXED_FACTS: readonly (keyof HeadFacts)[] = [
  'changes',
  'diff',
  'steering',
  'exposure',
  'commits',
  'rules',
];

export async function readHeadFact(
  job: Job,
  situation: Situation,
  known: HeadFacts,
  fact: keyof HeadFacts,
  head: string,
): Promise<HeadFacts> {
  switch (fact) {
    case 'changes':
      return { changes: await job.repository.changes(await baseTip(job), head) };
    case 'diff':
      return { diff: await job.repository.diff(await baseTip(job), head) };
    case 'steering':
      return {
        steering: await readSteering(
          job,
          await baseTip(job),
          (known.changes ?? []).map(({ path }) => path),
        ),
      };
    case 'edits':
      return { edits: await listEdits(job, situation) };
    case 'lineComments':
      return { lineComments: situation.pull ? await job.host.lineComments(situation.pull.number) : [] };
    case 'checks':
      return { checks: await namedChecks(job, head) };
    case 'workflows':
      return { workflows: await workflowChecks(job, situation.state, head) };
    case 'commits':
      return { commits: await job.repository.commitsBetween(await baseTip(job), head) };
    case 'isBehind': {
      const tip = await baseTip(job);
      return { isBehind: (await job.repository.mergeBase(tip, head)) !== tip };
    }
    case 'rules':
      return { rules: await job.host.rules(findBaseBranch(job), job.installation) };
    case 'exposure':
      return { exposure: await readExposure(job, head) };
  }
}
