import { resolve } from 'node:path';
import {
  applyInstall,
  type Change,
  clearLeftScratch,
  GENERATED_PATH,
  LOG_BRANCH,
  planRemovals,
  UserError,
  WORKFLOWS_DIR,
} from '@open-autonomy/core';
import { type GitHubConnection, withGitHub } from '@open-autonomy/host-github';
import { describeChanges, section } from '@open-autonomy/install/compile/describe';
import { undoIgnores } from '@open-autonomy/install/ignores/plan';
import { openProject } from '@open-autonomy/install/init/project';
import { installedIn } from '@open-autonomy/install/upgrade/installed';
import { applyChanges } from '@open-autonomy/setup/provision/provision';
import { planUndo } from '@open-autonomy/setup/provision/undo';
import { print, show } from '../terminal/output.ts';
import { confirm } from '../terminal/questions.ts';
import { findLeftovers } from './leftovers.ts';

export interface UninstallFlags {
  remote?: boolean;
  deleteLog?: boolean;
  repo?: string;
  yes?: boolean;
  json?: boolean;
}

function planFiles(dir: string, { remote }: UninstallFlags, hasRecords: boolean): Change[] {
  const installed = installedIn(dir);
  if (installed) return [...undoIgnores(dir, installed.ignore_entries ?? []), ...planRemovals(installed, dir)];
  if (remote || hasRecords) return [];
  throw new UserError(
    `There is no ${GENERATED_PATH} in ${dir}, so nothing is installed there. To undo \`provision\` alone, add --remote.`,
  );
}

/** The repository's own workflows, which may use a secret or an environment that `provision` made. */
function readOtherWorkflows(dir: string, files: readonly Change[]): string {
  const project = openProject(dir);
  const paths = project.list(WORKFLOWS_DIR).map((name) => `${WORKFLOWS_DIR}/${name}`);
  return paths
    .filter((path) => /\.ya?ml$/.test(path) && !files.some((file) => file.path === path))
    .map(project.text)
    .join('\n');
}

async function uninstall(dir: string, flags: UninstallFlags, github?: GitHubConnection): Promise<void> {
  const leftovers = await findLeftovers(dir);
  const deleted = flags.deleteLog ? leftovers.records : [];
  const files = planFiles(dir, flags, deleted.length > 0);
  const remote =
    github && (await planUndo(github, { otherWorkflows: readOtherWorkflows(dir, files), deleteLog: flags.deleteLog }));

  const onGitHub =
    remote?.changes.map(({ action, subject, detail }) => `${action} ${subject}${detail ? `: ${detail}` : ''}`) ?? [];
  const keptWorkflows = files.filter(({ action, path }) => action === 'keep' && path.startsWith(WORKFLOWS_DIR));
  const notes = [
    ...keptWorkflows.map(
      ({ path }) => `${path} will fail without the runtime. Delete it once you have saved your edit.`,
    ),
    ...(remote?.notes ??
      (files.some(({ path }) => path.startsWith(WORKFLOWS_DIR))
        ? ['What `provision` set up on GitHub stays. --remote undoes it.']
        : [])),
    ...(flags.deleteLog ? [] : [`The decision log stays on the branch ${LOG_BRANCH}. --delete-log deletes it.`]),
    ...(flags.deleteLog
      ? []
      : leftovers.records.map(({ name }) => `It also deletes ${name}.`).filter((note) => !note.includes(LOG_BRANCH))),
    ...(github ? ['Unpublished work stays on GitHub. `git ls-remote origin "refs/open-autonomy/*"` lists it.'] : []),
    ...leftovers.notes,
  ];
  const plan = [
    `Plan for ${resolve(dir)}:`,
    ...describeChanges(files),
    ...deleted.map(({ name }) => `  delete   ${name}`),
    ...section(`On ${github?.fullName}:`, onGitHub),
    ...section('Notes:', notes),
  ];
  if (!flags.json) print(plan.join('\n'));
  const agreed = flags.yes === true || (process.stdin.isTTY && !flags.json && (await confirm('\nMake these changes?')));
  // GitHub comes first, so that the files are still there for a second try.
  const failed = agreed && github && remote ? (await applyChanges(github, remote.changes)).failed : [];
  const written = agreed === true && failed.length === 0;
  if (written) {
    for (const { remove } of deleted) await remove();
    clearLeftScratch();
    applyInstall(files, dir);
  }
  const listed = files.map((change) => ({
    path: change.path,
    action: change.action,
    ...('reason' in change && { reason: change.reason }),
  }));
  const outcome = written ? 'Done. Commit and push the result.' : 'No file was changed.';
  show(
    flags,
    { written, files: listed, remote: onGitHub, deleted: deleted.map(({ name }) => name), notes },
    () => `\n${outcome}${agreed ? '' : ' Add --yes to go ahead.'}`,
  );
  if (failed.length === 0) return;
  const refusals = failed.map(({ change, reason }) => `${change.action} ${change.subject}: ${reason}`);
  throw new UserError(section('GitHub refused to:', refusals).slice(1).join('\n'));
}

export function runUninstall(dir: string, flags: UninstallFlags): Promise<void> {
  if (flags.repo && !flags.remote) throw new UserError('--repo needs --remote.');
  return flags.remote
    ? withGitHub({ repo: flags.repo, dir }, (github) => uninstall(dir, flags, github))
    : uninstall(dir, flags);
}
