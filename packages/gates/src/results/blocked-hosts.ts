import { POLICY_PATH } from '@open-autonomy/core';
import type { Draft } from '../log/record.ts';
import type { Situation, World } from '../situation.ts';
import { threadFields } from '../situation.ts';
import { codeBlock, listSome, paragraphs } from '../text/format.ts';

/** The hosts that the sandbox kept an agent or the checks from. */

export function describeBlockedHosts(
  { policy }: World,
  who: string,
  hosts: readonly string[] = [],
): string | undefined {
  if (hosts.length === 0) return undefined;
  const allowed = [...new Set([...policy.sandbox.allow_hosts, ...hosts])].map((host) =>
    host.startsWith('*') ? `"${host}"` : host,
  );
  return paragraphs(
    `The sandbox kept ${who} from ${listSome(hosts)}. If that is needed, and you trust it, put this in \`${POLICY_PATH}\`:`,
    codeBlock(`sandbox:\n  allow_hosts: [${allowed.join(', ')}]`, 'yaml'),
  );
}

/** Tells of blocked hosts in one comment for each set of them, on the pull request where there is one. */
export function blockedHostsDrafts(situation: Situation, who: string, hosts: readonly string[] = []): Draft[] {
  const body = describeBlockedHosts(situation, who, hosts);
  const reason = `The sandbox kept ${who} from ${listSome(hosts)}.`;
  if (!body || situation.state.notices.has(reason)) return [];
  const item = (situation.pull ?? situation.item).number;
  return [{ kind: 'notice/informed', ...threadFields(situation), reason, effects: [{ type: 'comment', item, body }] }];
}
