import { cancelEffect } from './cancel.ts';
import { commentEffect } from './comment.ts';
import { createIssueEffect } from './create-issue.ts';
import { closeIssueEffect, updateIssueEffect } from './edit-issue.ts';
import type { Asked, EffectKind } from './effect-kind.ts';
import { labelEffect, unlabelEffect } from './labels.ts';
import { launchEffect } from './launch.ts';
import { triageEffect } from './triage.ts';
import { updateLaunchEffect } from './update-launch.ts';

/** All that an agent can ask for, by its `type`. A new effect is a module in this folder and a line here. */
export const EFFECT_KINDS = {
  comment: commentEffect,
  triage: triageEffect,
  label: labelEffect,
  unlabel: unlabelEffect,
  create_issue: createIssueEffect,
  update_issue: updateIssueEffect,
  close_issue: closeIssueEffect,
  launch: launchEffect,
  update_launch: updateLaunchEffect,
  cancel: cancelEffect,
};

type Kinds = typeof EFFECT_KINDS;

/** Without `item`, it means the item of the run. */
export type AskedEffect = { [Type in keyof Kinds]: { type: Type } & Asked<Kinds[Type]['fields']> }[keyof Kinds];

export function findEffectKind({ type }: AskedEffect): EffectKind {
  return EFFECT_KINDS[type];
}
