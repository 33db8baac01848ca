import { isUtf8 } from 'node:buffer';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { anyText, described, having, optional, positive, type TProperties, type TSchema } from '@open-autonomy/core';
import { runConfined } from '../process/run-confined.ts';
import type { Run, Tool } from '../run.ts';
import { confine } from './workspace.ts';

const MAX_FILE_BYTES = 10_000_000;
const PAGE_LINES = 500;
const COMMAND_SECONDS = 600;
const SEARCH_MS = 30_000;

/** The MCP server under which an agent program finds the tools that are our own. */
export const OWN_SERVER = 'autonomy';

const text = (description: string): TSchema => described(description, anyText);
const count = (description: string): TSchema => described(description, positive);
const PATH = text('Relative to the root of the repository');

function shape(required: TProperties, others: TProperties = {}): TSchema {
  return having({ ...required, ...optional(others) });
}

export const TOOLS: Tool[] = [
  {
    name: 'read',
    verbatim: true,
    description: `Read a text file, ${PAGE_LINES} lines at a time.`,
    parameters: shape({ path: PATH }, { line: count('The first line to read'), lines: count('How many lines') }),
    async use({ path, line = 1, lines = PAGE_LINES }: { path: string; line?: number; lines?: number }, run) {
      const all = (await readText(run, path)).split('\n');
      const end = line - 1 + lines;
      const more = all.slice(end).some(Boolean) ? `\n[There are ${all.length} lines. Go on from ${end + 1}.]` : '';
      return all.slice(line - 1, end).join('\n') + more;
    },
  },
  {
    name: 'list',
    description: 'List a folder. The names of folders end in a slash.',
    parameters: shape({}, { path: PATH }),
    async use({ path = '.' }: { path?: string }, run) {
      const entries = await readdir(confine(run.workspace, path), { withFileTypes: true });
      const names = entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : ''));
      return names.sort().join('\n');
    },
  },
  {
    name: 'search',
    description: 'Find lines in the files that git does not ignore.',
    parameters: shape({ pattern: text('A POSIX extended regular expression') }, { path: PATH }),
    async use({ pattern, path = '.' }: { pattern: string; path?: string }, run) {
      const within = relative(confine(run.workspace, '.'), confine(run.workspace, path)) || '.';
      const grep = ['grep', '--no-index', '--exclude-standard', '--no-color', '-nIE', '-e', pattern, '--', within];
      const deadline = AbortSignal.timeout(SEARCH_MS);
      const { exitCode, output } = await runConfined(run, 'git', ['-c', 'core.quotePath=false', ...grep], {
        cwd: run.workspace,
        env: { ...run.env, GIT_LITERAL_PATHSPECS: '1' },
        signal: AbortSignal.any([run.signal, deadline]),
      });
      if (exitCode === 0) return output;
      if (exitCode === 1) return 'No matches.';
      throw new Error(deadline.aborted ? 'The search took too long. Narrow it.' : output);
    },
  },
  {
    name: 'write',
    needs: 'write',
    description: 'Create a file, or replace all of it.',
    parameters: shape({ path: PATH, content: text('The whole content') }),
    async use({ path, content }: { path: string; content: string }, run) {
      const file = confine(run.workspace, path);
      const existing = await stat(file).catch(() => undefined);
      if (existing && !existing.isFile()) throw new Error(`${path} is not a plain file.`);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
      return `Wrote ${path}.`;
    },
  },
  {
    name: 'patch',
    needs: 'write',
    description: 'Replace one passage of a file.',
    parameters: shape({ path: PATH, old: text('Text that is in the file exactly once'), new: text('Its replacement') }),
    async use(input: { path: string; old: string; new: string }, run) {
      if (input.old === '') throw new Error('`old` is empty. Use write to create a file.');
      const content = await readText(run, input.path);
      // Match the file's line ends, since models write LF whatever the file has.
      const usesCrlf = content.includes('\r\n') && !/(?<!\r)\n/.test(content);
      const inStyle = (passage: string): string => (usesCrlf ? passage.replace(/\r?\n/g, '\r\n') : passage);
      const parts = content.split(inStyle(input.old));
      if (parts.length !== 2) {
        throw new Error(`\`old\` is in ${input.path} ${parts.length - 1} times, and must be there exactly once.`);
      }
      await writeFile(confine(run.workspace, input.path), parts.join(inStyle(input.new)));
      return `Patched ${input.path}.`;
    },
  },
  {
    name: 'shell',
    needs: 'shell',
    description: 'Run a bash command in the root of the repository. What it leaves running is ended with it.',
    parameters: shape(
      { command: text('The command') },
      { timeout_seconds: { ...count(`${COMMAND_SECONDS} by default`), maximum: 86_400 } },
    ),
    async use({ command, timeout_seconds = COMMAND_SECONDS }: { command: string; timeout_seconds?: number }, run) {
      const deadline = AbortSignal.timeout(timeout_seconds * 1000);
      const signal = AbortSignal.any([run.signal, deadline]);
      const { exitCode, output } = await runConfined(run, 'bash', ['-c', command], {
        isPiped: true,
        cwd: run.workspace,
        env: run.env,
        signal,
      });
      if (exitCode === 0) return output;
      const ended = deadline.aborted ? `Ended after ${timeout_seconds} s` : 'Ended by a signal';
      throw new Error(`${exitCode === undefined ? ended : `Exit code ${exitCode}`}.\n${output}`);
    },
  },
];

async function readText(run: Run, path: string): Promise<string> {
  const file = confine(run.workspace, path);
  const stats = await stat(file);
  if (!stats.isFile()) throw new Error(`${path} is not a plain file.`);
  if (stats.size > MAX_FILE_BYTES) throw new Error(`${path} is over ${MAX_FILE_BYTES} bytes. Search it instead.`);
  const bytes = await readFile(file);
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Error(`${path} is not text in UTF-8.`);
  return bytes.toString();
}
