import { COMMAND_WORDS } from '@open-autonomy/core/operator-commands';
import { Argument, type Command, Option } from 'commander';
import { inRepository, itemNumber, passEnv, repeatable, wholeNumber } from './options.ts';

const tasks = (): Promise<typeof import('../local/tasks.ts')> => import('../local/tasks.ts');
const runs = (): Promise<typeof import('../local/runs.ts')> => import('../local/runs.ts');

function onCodeHost(...definition: Parameters<typeof inRepository>): Command {
  const choice = new Option('--code-host <name>', 'where the tasks are (default: as in the profile)');
  return inRepository(...definition).addOption(choice.choices(['local-git', 'github']));
}

function onTask(group: Command, name: string, description: string, ...examples: string[]): Command {
  return onCodeHost(group, name, description, ...examples).argument('<task>', 'its number', itemNumber);
}

function withBody(command: Command): Command {
  return command
    .option('-b, --body <text>', 'the text')
    .addOption(
      new Option('-F, --body-file <file>', 'read the text from a file; - is standard input').conflicts('body'),
    );
}

function addTaskCommands(program: Command): void {
  const group = program
    .command('tasks')
    .description('List and manage the tasks and proposals of a repository that runs locally')
    .addHelpText('after', '\nExamples:\n  open-autonomy tasks\n  open-autonomy tasks add "Document the flags"');

  onCodeHost(group, 'list', 'list the open tasks, and what waits for you (the default)', 'tasks', 'tasks --all --json')
    .option('--all', 'closed ones too')
    .option('--json', 'print JSON')
    .action(async (options) => (await tasks()).list(options));

  withBody(onCodeHost(group, 'add <title>', 'add a task', 'tasks add "Document the flags" --body "In README.md."'))
    .addOption(repeatable('-l, --label <name>', 'add this label'))
    .option('--json', 'print JSON')
    .action(async (title, options) => (await tasks()).add(title, options));
  onTask(group, 'show', 'show a task with its proposal and all that was said', 'tasks show 1 --diff')
    .option('--diff', "add the proposal's diff")
    .option('--json', 'print JSON')
    .action(async (number, options) => (await import('../local/show-task.ts')).showTask(number, options));
  withBody(onTask(group, 'comment', 'comment on a task or a proposal', 'tasks comment 1 "Keep the old flag too."'))
    .argument('[text...]')
    .action(async (number, words, options) => (await tasks()).comment(number, words, options));
  withBody(onTask(group, 'edit', 'change the title or the text', 'tasks edit 1 --body-file task.md'))
    .option('-t, --title <title>', 'the title')
    .action(async (number, options) => (await tasks()).edit(number, options));
  onTask(group, 'label', 'add labels', 'tasks label 2 do-not-merge')
    .argument('<labels...>')
    .action(async (number, names, options) => (await tasks()).label(number, names, options));
  onTask(group, 'unlabel', 'remove labels', 'tasks unlabel 2 do-not-merge')
    .argument('<labels...>')
    .action(async (number, names, options) => (await tasks()).unlabel(number, names, options));
  onTask(group, 'close', 'close a task, or turn a proposal down', 'tasks close 1').action(async (number, options) =>
    (await tasks()).close(number, options),
  );
  onTask(group, 'reopen', 'reopen a task', 'tasks reopen 1').action(async (number, options) =>
    (await tasks()).reopen(number, options),
  );
}

function addRunCommands(program: Command): void {
  const group = program
    .command('runs')
    .description("List, pause and cancel the local scheduler's runs")
    .addHelpText('after', '\nExamples:\n  open-autonomy runs\n  open-autonomy runs update 1798231200000 paused');
  onCodeHost(group, 'list', 'list the newest runs (the default)', 'runs', 'runs --limit 100 --json')
    .option('--limit <number>', 'how many', wholeNumber(10_000), 20)
    .option('--json', 'print JSON')
    .action(async (options) => (await runs()).list(options));
  onCodeHost(group, 'show <run>', "show a run's log, and where its files are", 'runs show 1798231200000')
    .option('--json', 'print JSON')
    .action(async (id, options) => (await runs()).showRun(id, options));
  onCodeHost(
    group,
    'update <run>',
    'pause, resume or end a run',
    'runs update 1798231200000 paused',
    'runs update ask-4 done',
  )
    .addArgument(
      new Argument('<status>', "done and failed are for a person's run").choices([
        'paused',
        'running',
        'cancelled',
        'done',
        'failed',
      ]),
    )
    .action(async (id, status, options) => (await runs()).update(id, status, options));
  onCodeHost(group, 'cancel <run>', 'end a run, and revoke its model token', 'runs cancel 1798231200000').action(
    async (id, options) => (await runs()).update(id, 'cancelled', options),
  );
}

export function addLocalCommands(program: Command): void {
  onCodeHost(
    program,
    'start',
    'Run the agents on this machine, until you stop it',
    'start',
    'start --plain >> agents.log',
  )
    .option('--plain', 'print a line for each event, also on a terminal')
    .option('--until-idle', 'end once nothing is left to do')
    .addOption(passEnv())
    .action(async (options) => (await import('../local/start.ts')).start(options));

  onCodeHost(
    program,
    'run <agent>',
    'Run one agent on this machine now, and what follows from it',
    'run pm',
    'run developer 7',
    'run developer "Document the flags"',
  )
    .argument('[task]', 'the number of a task or proposal, or the text of a new task', (text) =>
      /^[#-]?[\d.]*$/.test(text.trim()) ? itemNumber(text) : text,
    )
    .addOption(repeatable('-p, --param <name=value>', 'pass a parameter'))
    .addOption(passEnv())
    .option('--json', 'print the outcome as JSON')
    .action(async (agent, item, options) => (await import('../local/run.ts')).runOne(agent, item, options));

  onCodeHost(
    program,
    'agent',
    "Give one of the operator's commands, as an /agent comment does",
    'agent 1 status',
    'agent 1 approve 3f2a1bc',
    'agent 1 pause repo',
    'agent 1 answer "Use the second option."',
  )
    .argument('<task>', 'the task or proposal', itemNumber)
    .argument('<command...>', `${COMMAND_WORDS.join(', ')}, or an agent's name`)
    .addOption(passEnv())
    .option('--json', 'print JSON')
    .option('--reset', 'with retry or the developer: count the attempts from 0 again')
    .action(async (item, [word, ...rest], options) => {
      const words = [word, ...(options.reset ? ['--reset'] : []), ...rest];
      await (await import('../local/command.ts')).giveCommand(item, words, options);
    });

  addTaskCommands(program);
  addRunCommands(program);

  inRepository(
    program,
    'evolve',
    'Repair the failing goals of GOALS.md, one at a time. It never pushes',
    'evolve',
    'evolve --max-cycles 1',
  )
    .option('--max-cycles <number>', 'stop after this many (default: as in PROGRAM.md)', wholeNumber(100_000))
    .option('--dry-run', 'measure, say what would come next, and change nothing')
    .addOption(passEnv())
    .option('--json', 'print the outcome as JSON')
    .action(async (options) => (await import('../goals/evolve.ts')).runEvolve(options));

  program
    .command('conformance')
    .description('Drive a runner, and print what it was seen to support')
    .addArgument(
      new Argument('<runner>', 'gh-actions runs on the simulator').choices([
        'gh-actions',
        'local',
        'exec',
        'people',
        'all',
      ]),
    )
    .option('--core', 'only what every runner must do')
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExamples:\n  open-autonomy conformance local\n  open-autonomy conformance all --core')
    .action(async (runner, options) => (await import('../conformance/run.ts')).runConformance(runner, options));
}
