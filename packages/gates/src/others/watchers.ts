/** A profile's `pull_request` triggers are served by `control`, so that no agent's workflow runs from a pull request's commit. */

import { firesOn } from '@open-autonomy/core';
import { requestRun } from '../admit/launch.ts';
import { deriveParams } from '../admit/params.ts';
import type { PullSummary } from '../facts.ts';
import { pendingLaunch } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { seePulls } from '../log/seen.ts';
import { publicReviewsLeft } from '../operator/commands.ts';
import { isAdviser, isReviewer } from '../shared/roles.ts';
import { isTrusted, type Situation, sameActor, type World } from '../situation.ts';
import { adoptionStep } from './take-over.ts';
import { isBotsUpdate } from './updates.ts';

const MAX_NEW_PULLS = 10;

/** The agents whose profile asks for a run on each new head of other people's pull requests. */
function pullWatchers({ profile }: Pick<World, 'profile'>): World['profile']['agents'] {
  return profile.agents.filter(
    (agent) =>
      agent.kind === 'agent' &&
      agent.triggers.some((trigger) => trigger.kind === 'event' && /^pull_request(?:_target)?$/.test(trigger.event)),
  );
}

/** The agents that a pull request's new head starts. */
function findWatchers(world: World, { number, baseBranch: branch }: PullSummary): World['profile']['agents'] {
  const action = world.index.served[number] ? 'synchronize' : 'opened';
  const events = ['pull_request', 'pull_request_target'].map((name) => ({ name, action, branch }));
  return pullWatchers(world).filter(({ triggers }) =>
    triggers.some((trigger) => events.some((event) => firesOn(trigger, event))),
  );
}

export function unservedPulls(world: World, open: readonly PullSummary[]): PullSummary[] {
  const { index } = world;
  const ours = new Set(Object.values(index.proposals).map(({ pr }) => pr));
  const matters = (pull: PullSummary): boolean => pullWatchers(world).length > 0 || isBotsUpdate(world, pull);
  const waiting = (pull: PullSummary): boolean =>
    pullWatchers(world)
      .filter(isReviewer)
      .some(({ name }) => pendingLaunch(index, name, pull.number));
  return open
    .filter(
      (pull) =>
        !pull.draft &&
        matters(pull) &&
        !ours.has(pull.number) &&
        index.served[pull.number] !== pull.headSha &&
        !waiting(pull) &&
        !sameActor(pull.author, world.self),
    )
    .slice(0, MAX_NEW_PULLS);
}

export function servePull(situation: Situation, pull: PullSummary): Draft[] {
  const { number, headSha, author } = pull;
  // Start no watcher on a pull request that we adopt. It is checked first, and reviewed if it needed repair.
  if (adoptionStep(situation)) return seePulls({ [number]: headSha });
  const trusted = isTrusted(situation, author);
  if (!trusted && publicReviewsLeft(situation) <= 0) return [];
  const subject = {
    'subject.ref': String(number),
    'subject.actor': author.login,
    'trigger.kind': 'pull_request_target',
  };
  const request = { cause: trusted ? 'trigger' : 'public', by: author.login, at: situation.now } as const;
  const launches = findWatchers(situation, pull)
    .filter((watcher) => trusted || isReviewer(watcher) || isAdviser(watcher))
    .flatMap((agent) =>
      requestRun(situation, agent, { ...request, params: deriveParams(agent, subject) }, `#${number} has a new head.`),
    );
  return [...launches, ...seePulls({ [number]: headSha })];
}
