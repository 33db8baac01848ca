/** Whether the policy's commands can start, as far as that shows without running them. */

import { posix } from 'node:path';
import {
  decodeText,
  listCheckCommands,
  listOfEcosystems,
  POLICY_PATH,
  type Policy,
  parseJson,
  pathFault,
  valueAt,
} from '@open-autonomy/core';
import { codeSpan } from '@open-autonomy/gates';

export interface CommandPlace {
  /** Reads a file by its path from the repository's root. Undefined when there is no such file. */
  read(path: string): Promise<Uint8Array | string | undefined>;
  /** Whether the machine that runs the checks has a program. */
  hasProgram(name: string): boolean;
  /** All that runs before the commands. It may install or write whatever it names. */
  preparation: string;
}

const SHELL_WORDS =
  `. : [ [[ ! { cd echo else elif eval exec exit export false fi for if printf read set source test then true do done while case esac command type unset trap`.split(
    ' ',
  );

/** What people have on their own machines, and GitHub's Ubuntu runner lacks. */
export const NOT_ON_RUNNER =
  'pytest tox nox poetry uv pipenv pdm hatch ruff mypy flake8 black pnpm bun deno bundle rspec just golangci-lint mix pre-commit'.split(
    ' ',
  );

export const ON_RUNNER = listOfEcosystems('onRunner');

const INSTALLS_PROGRAMS =
  /"uses"|\b(?:pipx?3?|gem|cargo|go|apt|apt-get|brew|conda) install|npm (?:i|install) (?:-g|--global)|corepack|activate|PATH=/;

async function findFault(
  words: string[],
  folder: string,
  { read, hasProgram, preparation }: CommandPlace,
): Promise<string | undefined> {
  const [program = '', first = '', second = ''] = words;
  const text = async (...names: string[]): Promise<string | undefined> => {
    const contents = await Promise.all(names.map((name) => read(posix.join(folder, name))));
    const found = contents.find((content) => content !== undefined);
    return found === undefined ? undefined : decodeText(found);
  };
  if (SHELL_WORDS.includes(program) || !/^[\w./-]+$/.test(program) || program.startsWith('/')) return undefined;
  const script = program.startsWith('./')
    ? program
    : /^(?:ba)?sh$|^node$|^python3?$/.test(program) && /^\w[\w/.-]*\.\w+$/.test(first) && first;
  // A missing script counts only if nothing runs before it, since an earlier command may have built it.
  if (script && preparation === '' && (await text(posix.normalize(script))) === undefined)
    return `there is no file ${codeSpan(script)}`;
  if (program.includes('/')) return undefined;
  if (!hasProgram(program) && !preparation.includes(program) && !INSTALLS_PROGRAMS.test(preparation))
    return `nothing installs ${codeSpan(program)}`;
  if (words.some((word) => /^-(?:[Cfw]|-prefix|-workspace|-if-present|-directory|-file)/.test(word))) return undefined;
  const name = program === 'npm' && (first === 'test' ? first : first === 'run' && second);
  if (name && !valueAt(parseJson(await text('package.json')), ['scripts', name]))
    return `package.json has no script ${codeSpan(name)}`;
  const lacksMakefile =
    program === 'make' &&
    !/configure|cmake/.test(preparation) &&
    (await text('Makefile', 'makefile', 'GNUmakefile')) === undefined;
  return lacksMakefile ? 'there is no makefile' : undefined;
}

/**
 * Lists the commands that cannot start. Only plain ones are judged: those joined by `&&`, with no quoting and no
 * expansion.
 */
export async function listUnrunnable(policy: Pick<Policy, 'ci'>, place: CommandPlace): Promise<string[]> {
  const faults: string[] = [];
  let { preparation } = place;
  for (const command of listCheckCommands(policy)) {
    let folder = '.';
    for (const part of command.split(/["'$`(;|<\n]/, 1)[0]?.split('&&') ?? []) {
      const words = part
        .trim()
        .replace(/^(?:\w+=\S*\s*)+/, '')
        .split(/\s+/);
      if (words[0] === 'cd') folder = posix.join(folder, words[1] ?? '');
      const fault = pathFault(posix.join(folder, 'file'))
        ? undefined
        : await findFault(words, folder, { ...place, preparation });
      if (fault) faults.push(`${codeSpan(command)} cannot run, because ${fault}.`);
      else if (words[0] !== 'cd') preparation += `${part}\n`;
    }
  }
  return faults;
}

export const UNRUNNABLE_FIX = `Correct \`ci\` in ${POLICY_PATH}, or install the program first. \`open-autonomy init --verify\` runs the checks once.`;
