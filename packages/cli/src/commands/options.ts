import { openRoot } from '@open-autonomy/install/find-root';
import { type Command, InvalidArgumentError, Option } from 'commander';

export function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`);
  };
}

export function itemNumber(text: string): number {
  return wholeNumber(2 ** 31)(text.replace(/^#/, ''));
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`)
    .argParser((value: string, earlier: string[]) => [...earlier, value])
    .default([], 'none');
}

export function passEnv(): Option {
  return repeatable('--env <name>', 'let runs and checks see this variable of yours');
}

/** A command that works on a repository. A group's `list`, `status` or `here` is its default. */
export function inRepository(parent: Command, usage: string, description: string, ...examples: string[]): Command {
  return parent
    .command(usage, { isDefault: parent.parent !== null && ['list', 'status', 'here'].includes(usage) })
    .description(description)
    .option('-C, --dir <folder>', 'the repository', '.')
    .hook('preAction', (command) => void command.setOptionValue('dir', openRoot(command.opts().dir)))
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  open-autonomy ${example}`).join('\n')}`);
}

/** A command that needs no clone, because `--repo` can name the repository. */
export function onAnyRepository(...definition: Parameters<typeof inRepository>): Command {
  return inRepository(...definition).option(
    '-R, --repo <repo>',
    "[HOST/]OWNER/REPO on GitHub; by default the clone's own",
  );
}

export function parsePrice(text: string): { input: number; output: number } {
  const [, input, output] = /^\s*(\d*\.?\d+)\s*,\s*(\d*\.?\d+)\s*$/.exec(text) ?? [];
  if (output === undefined) throw new InvalidArgumentError('Give two numbers, such as 3,15.');
  return { input: Number(input), output: Number(output) };
}
