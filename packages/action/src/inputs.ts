/** What the workflow and its event hand to the action. */

import { isMapping, UserError, VARIABLE_PREFIX } from '@open-autonomy/core';
import { type Actor, type Comment, DEFAULT_BRANCH_ITEM, LABEL, sameLabel } from '@open-autonomy/gates';
import type { Admitted, JobOutcome, Occasion, Trigger } from '@open-autonomy/runtime';
import { type Account, readEvent, type Toolkit } from './toolkit.ts';

function textMap(json: string, name: string): Record<string, string> {
  try {
    const data: unknown = JSON.parse(json || '{}') ?? {};
    if (isMapping(data))
      return Object.fromEntries(
        Object.entries(data).map(([key, value]) => [
          key,
          typeof value === 'string' || value === null ? (value ?? '') : JSON.stringify(value),
        ]),
      );
  } catch {
    // Invalid JSON is reported below, like any other value that is not an object.
  }
  throw new UserError(`The input \`${name}\` must be a JSON object, such as {"NAME": "value"}.`);
}

export function variables(kit: Toolkit): Record<string, string> {
  const given = Object.entries(kit.env).filter(([name]) => name.startsWith(VARIABLE_PREFIX));
  return Object.fromEntries(given.map(([name, value = '']) => [name.slice(VARIABLE_PREFIX.length), value]));
}

/** The outputs of the untrusted job. There are none if it never began, or its runner was lost. */
export function handoverOutputs(kit: Toolkit): Record<string, string | undefined> {
  return textMap(kit.getInput('handover'), 'handover');
}

export function dispatchInputs(kit: Toolkit): Record<string, string> {
  const given = Object.entries(readEvent(kit).inputs ?? {}).filter(([, value]) => value !== null && value !== '');
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

export function itemNumber(text: string | undefined): number | undefined {
  if (!text?.trim()) return undefined;
  const [, number] = /^#?(\d{1,9})$/.exec(text.trim()) ?? [];
  if (number) return Number(number);
  throw new UserError('`issue_number` must be the number of an issue or pull request, such as 7.');
}

function toActor(account: Account | null | undefined): Actor {
  const login = account?.login ?? 'ghost';
  const bot = account?.type === 'Bot' || login.endsWith('[bot]');
  return { login: bot && !login.endsWith('[bot]') ? `${login}[bot]` : login, bot };
}

/** `refInputs` are the profile's own parameters that name the item. */
export function readTrigger(kit: Toolkit, refInputs: string[]): Trigger {
  const [eventName, payload] = [kit.context.eventName, readEvent(kit)];
  const actor = toActor(payload.sender?.login ? payload.sender : { login: kit.context.actor });
  if (eventName === 'schedule') return { kind: 'cron', actor };
  if (eventName === 'workflow_dispatch') {
    const { issue_number, params = '', ...own } = dispatchInputs(kit);
    const item = itemNumber(issue_number ?? refInputs.map((name) => own[name]).find(Boolean));
    return { kind: 'dispatch', actor, item, params: { ...own, ...textMap(params, 'params') } };
  }
  const { issue, label, action, before = '', after = '' } = payload;
  const push =
    eventName === 'push' ? { branch: kit.context.ref.replace('refs/heads/', ''), push: { before, after } } : {};
  const labels: { name: string }[] = label ? [label] : (issue?.labels ?? []);
  return {
    kind: 'event',
    actor,
    item: issue?.number,
    event: { name: eventName, action, labels: labels.map(({ name }) => name), text: issue?.body ?? undefined, ...push },
  };
}

export function arrivedComment(kit: Toolkit): Comment | undefined {
  const { comment, issue, action, sender } = readEvent(kit);
  // Ignore an edit by anyone but the author, since the editor must not speak in the author's name.
  if (action === 'edited' && sender?.login !== comment?.user?.login) return undefined;
  if (kit.context.eventName !== 'issue_comment' || !comment || !issue) return undefined;
  const { id, user, body, created_at: createdAt, updated_at: updatedAt } = comment;
  return { id: String(id), item: issue.number, author: toActor(user), body: body ?? '', createdAt, updatedAt };
}

export function readOccasion(kit: Toolkit): Occasion {
  const comment = arrivedComment(kit);
  if (comment) return { comment };
  const { issue, label, sha, check_run, after } = readEvent(kit);
  const commit = sha ?? check_run?.head_sha ?? after;
  if (commit) return { commit, isPush: after !== undefined };
  const { branch, issue_number } = dispatchInputs(kit);
  const item = issue?.number ?? itemNumber(issue_number);
  if (branch && item === undefined) return { branch };
  return item === undefined || sameLabel(label?.name ?? '', LABEL.repoPaused)
    ? 'sweep'
    : { item, follows: 'follow' in dispatchInputs(kit) };
}

export function checkedCommit(kit: Toolkit): { item: number; sha: string } {
  const { issue_number, head_sha: sha = '' } = dispatchInputs(kit);
  const item = issue_number === String(DEFAULT_BRANCH_ITEM) ? DEFAULT_BRANCH_ITEM : itemNumber(issue_number);
  if (item !== undefined && /^[0-9a-f]{40}$/.test(sha)) return { item, sha };
  throw new UserError('The checks need `issue_number`, and the whole id of a commit as `head_sha`.');
}

export function writeAdmission({ id, item }: Admitted): string {
  return item === null ? id : `${id}/${item}`;
}

export function readAdmission(kit: Toolkit): Admitted {
  const [, id, item] = /^(\w+)(?:\/(\d+))?$/.exec(kit.getInput('admission')) ?? [];
  if (id) return { id, item: item ? Number(item) : null };
  throw new UserError(
    'The job `admit` passed on no admission. GitHub drops an output that holds the value of a secret, so check for a very short one.',
  );
}

export function jobOutcome(kit: Toolkit): JobOutcome {
  const outcome = kit.getInput('outcome');
  return outcome === 'success' || outcome === 'cancelled' ? outcome : 'failure';
}
