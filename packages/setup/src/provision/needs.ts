/** What an installation needs of its repository. `provision` supplies it, and `doctor` looks for it. */

import { APP_KEY_SECRET, type Installation, listModelAgents } from '@open-autonomy/core';
import { findPlanner, isProposer, LABEL, LEVEL_LABELS } from '@open-autonomy/gates';
import { firstOfEach, type LabelSpec, type ProvisionFile } from '@open-autonomy/host-github';
import { surfaceSecrets } from '@open-autonomy/runtime';

export type Installed = Pick<Installation, 'profile' | 'policy'>;

const [RED, YELLOW, GREEN, GREY, PURPLE, BLUE] = ['b60205', 'fbca04', '0e8a16', 'cfd3d7', '5319e7', '1d76db'];

const OWN_LABELS: [name: string, color: string, description: string][] = [
  [LABEL.ready, GREEN, 'Agents may start on this issue'],
  [LABEL.paused, YELLOW, 'No agent works on this item'],
  [LABEL.repoPaused, RED, 'No agent works anywhere in this repository'],
  [LABEL.blocked, RED, 'Agents stopped, and a comment says why'],
  [LABEL.humanRequired, RED, 'Waits for a maintainer'],
  [LABEL.needsInfo, YELLOW, "Waits for the reporter's answer"],
  [LABEL.refactor, GREY, 'Changes no behaviour, so needs no failing test'],
  [LABEL.mayChangeTests, GREY, 'May change what old tests expect'],
  [LABEL.duplicate, GREY, 'Another issue covers this'],
  [LABEL.spam, GREY, 'Not a real report'],
  [LABEL.wontFix, GREY, 'Will not be worked on'],
  [LABEL.manualTest, GREY, 'The PM leaves this issue alone'],
];

/** Whether a label has the description that `provision` gives it. GitHub's own `duplicate` and `wontfix` have others. */
export function isOurLabel(description: string): boolean {
  const general =
    /^(?:Agents do not merge this|Agents go no further than [\w-]+ here|Filed from the roadmap|Of (?:high|medium|low) priority)$/;
  return general.test(description) || OWN_LABELS.some(([, , own]) => own === description);
}

/** The labels that the installation needs, with those of the provision file first. */
export function neededLabels({ profile, policy }: Installed, file: ProvisionFile): LabelSpec[] {
  const label = (name: string, color: string, description: string): LabelSpec => ({ name, color, description });
  const { planner } = policy;
  const planned = [
    label(`${planner.issue_origin_label_prefix}roadmap-planner`, BLUE, 'Filed from the roadmap'),
    ...Object.entries(planner.priority_labels).map(([rank, name]) => label(name, BLUE, `Of ${rank} priority`)),
  ];
  const levels = Object.entries({ ...LEVEL_LABELS, ...policy.autonomy.levels.labels });
  const all = [
    ...file.labels,
    ...OWN_LABELS.map((own) => label(...own)),
    ...policy.merge.maintainer_block_labels.map((name) => label(name, RED, 'Agents do not merge this')),
    ...levels.map(([name, level]) => label(name, PURPLE, `Agents go no further than ${level} here`)),
    ...(findPlanner(profile) ? planned : []),
  ];
  return firstOfEach(all, ({ name }) => name);
}

export function neededSecrets({ policy }: Installed, file: ProvisionFile): string[] {
  const app = policy['gh-actions'].app_client_id ? [APP_KEY_SECRET] : [];
  return [...new Set([...file.required_secrets, ...surfaceSecrets(policy.human.surfaces), ...app])];
}

export function proposes({ profile }: Installed): boolean {
  return profile.agents.some(isProposer);
}

export function usesProxy({ profile, policy }: Installed): boolean {
  return policy['gh-actions'].model_access === 'proxy' && listModelAgents(profile).length > 0;
}
