/** Unchanged lines that a patch leaves out, for a reader who needs them. */

export interface PatchHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: string[];
}

export interface Context {
  /** The file after the change. */
  text: string;
  isWanted(line: number): boolean;
}

/** Adds a hunk for each run of wanted lines that no hunk shows. A hunk with no line on a side starts at the next one. */
export function withContext(hunks: PatchHunk[], { text, isWanted }: Context): PatchHunk[] {
  const lines = text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
  const all: PatchHunk[] = [];
  let [before, after] = [1, 1];
  const fillUpTo = (end: number): void => {
    let run: PatchHunk | undefined;
    for (; after < end; [before, after] = [before + 1, after + 1]) {
      if (!isWanted(after)) {
        run = undefined;
        continue;
      }
      if (!run) {
        run = { oldStart: before, oldLines: 0, newStart: after, newLines: 0, lines: [] };
        all.push(run);
      }
      run.oldLines = run.newLines = run.lines.push(` ${lines[after - 1] ?? ''}`);
    }
  };
  for (const hunk of hunks) {
    fillUpTo(hunk.newStart);
    all.push(hunk);
    [before, after] = [hunk.oldStart + hunk.oldLines, hunk.newStart + hunk.newLines];
  }
  fillUpTo(lines.length + 1);
  return all;
}
