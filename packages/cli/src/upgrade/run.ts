import { applyInstall, refuseConflicts, renderText } from '@open-autonomy/core';
import { compilationAsJson } from '@open-autonomy/install/compile/describe';
import { buildDiff, describeUpgrade } from '@open-autonomy/install/upgrade/describe';
import { planUpgrade, type Upgrade, type UpgradeOptions, writesOf } from '@open-autonomy/install/upgrade/plan';
import type { UpgradePull } from '@open-autonomy/install/upgrade/pull-request';
import { warnOfIgnored } from '../compile/run.ts';
import { show } from '../terminal/output.ts';

export interface UpgradeFlags extends UpgradeOptions {
  target: string;
  apply?: boolean;
  pr?: boolean;
  repo?: string;
  json?: boolean;
}

const PULL_NEWS: Record<UpgradePull['outcome'], string> = {
  opened: 'Opened',
  updated: 'Updated',
  unchanged: 'These changes are already in',
  edited: 'Nothing was pushed, because someone has added to the open pull request. Merge it first:',
};

function report(flags: UpgradeFlags, upgrade: Upgrade, more: object, parts: string[]): void {
  const { from, notes, plan } = upgrade;
  if (!flags.json && plan.warnings.length > 0) console.error(`${renderText(plan.warnings)}\n`);
  const json = { ...compilationAsJson({ ...upgrade, written: flags.apply === true }), from, notes, ...more };
  show(flags, json, () => parts.filter(Boolean).join('\n\n'));
}

export async function runUpgrade(flags: UpgradeFlags): Promise<void> {
  const { target, apply } = flags;
  if (flags.pr) {
    const { upgradeByPull } = await import('@open-autonomy/install/upgrade/pull-request');
    const { upgrade, pull } = await upgradeByPull(target, flags);
    const news = pull ? `${PULL_NEWS[pull.outcome]} ${pull.url}` : '';
    return report(flags, upgrade, { pull: pull ?? null }, [describeUpgrade(upgrade), news]);
  }

  const upgrade = await planUpgrade(target, flags);
  const diff = buildDiff(upgrade, target);
  const hasWork = writesOf(upgrade).length > 0;
  if (apply) {
    applyInstall(upgrade.changes, target);
    warnOfIgnored({ ...upgrade, written: true }, target);
    const next = hasWork ? 'Written. Commit and push these files, then run `open-autonomy doctor`.' : '';
    return report(flags, upgrade, { diff }, [describeUpgrade(upgrade), next]);
  }
  const isBlocked = upgrade.changes.some(({ action }) => action === 'conflict');
  const next = hasWork && !isBlocked ? 'Nothing was written. Add --apply to write this, or --pr to propose it.' : '';
  report(flags, upgrade, { diff }, [diff.trimEnd(), describeUpgrade(upgrade), next]);
  refuseConflicts(upgrade.changes);
}
