import { spawnSync } from 'node:child_process';

/** Those of `paths` that git would leave out of a commit. None when `dir` is no repository, or git is missing. */
export function ignoredByGit(dir: string, paths: readonly string[]): string[] {
  const { stdout } = spawnSync('git', ['check-ignore', '-z', '--stdin'], {
    cwd: dir,
    input: paths.join('\0'),
    encoding: 'utf8',
  });
  return stdout?.split('\0').filter(Boolean) ?? [];
}
