import { type BranchReport, branchReportDrafts } from '@open-autonomy/gates';
import { drive } from '../job/drive.ts';
import type { Job } from '../job/job.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';

export async function reportBranchCheck(
  job: Job,
  sha: string,
  report: BranchReport = { state: 'unchecked' },
): Promise<void> {
  await drive(job, {
    async decide(pass) {
      const { checking, isRed } = pass.index.defaultBranch;
      if (checking?.sha !== sha || checking.isVacant) return [];
      const suspect = checking.suspects.find((one) => one.sha === report.culprit);
      const situation = suspect && (await observeIfAny(pass, suspect.item));
      await pass.record(
        branchReportDrafts(await observeWorld(pass), sha, report, situation && { situation, landed: suspect }),
      );
      return [...(situation ? [suspect.item] : []), ...(isRed ? pass.index.live : [])];
    },
    adopts: ({ run }) => run === job.run.id,
  });
}
