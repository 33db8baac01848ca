import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SimulateFlags } from '../simulate/run.ts';
import { parsePrice } from './options.ts';

function parseEndpoint(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address, such as http://localhost:11434/v1.');
}

function addVariable(text: string, earlier: SimulateFlags['env']): SimulateFlags['env'] {
  const [, name, given] = /^([a-z_]\w*)(?:=(.*))?$/is.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give NAME or NAME=VALUE.');
  const value = given ?? process.env[name];
  if (value === undefined) throw new InvalidArgumentError('It is not set here. Give it a value with NAME=VALUE.');
  return { ...earlier, [name]: value };
}

export function addSimulateCommands(program: Command): void {
  program
    .command('simulate')
    .description('Rehearse the whole loop on a simulated GitHub, with no account and no bill')
    .argument('[dir]', 'a repository to rehearse in a copy of; it is never changed')
    .option('--scenario <file>', 'what happens and what must hold; without it, a sample issue')
    .addOption(
      new Option('--substrate <name>', 'what runs the agents (default: as dir was compiled)').choices([
        'gh-actions',
        'local',
      ]),
    )
    .option('--json', 'print the report as JSON, and the timeline on standard error')
    .option('--report <file>', 'write the report as one HTML page')
    .option('--keep <dir>', 'keep the bare repository and the artifacts in a new folder there')
    .option('--verbose', "show the jobs' logs")
    .option('--env <name[=value]>', 'give the jobs this variable too; repeat it for more', addVariable)
    .option('--model <name>', 'use this real model instead of the script')
    .option('--endpoint <url>', 'the OpenAI-compatible API that serves --model', parseEndpoint)
    .option('--price <in,out>', 'dollars for a million input and output tokens of --model', parsePrice)
    .option('--check-traffic', "check all API traffic against GitHub's schemas, from GITHUB_OPENAPI_FILE")
    .addHelpText(
      'after',
      `
Jobs run on this machine. The model and the checks are in the sandbox, where one can start; setup_steps are not.

Examples:
  open-autonomy simulate
  open-autonomy simulate ../my-app --report report.html
  open-autonomy simulate --scenario hold.yml --json
  open-autonomy simulate --model qwen3-coder --endpoint http://localhost:11434/v1 --price 0,0`,
    )
    .action(async (dir: string | undefined, flags: SimulateFlags, command: Command) => {
      if (dir === '') command.error("error: name the repository's folder, such as `.`");
      if ((flags.endpoint || flags.price) && !flags.model) command.error('error: --endpoint and --price need --model');
      if (flags.endpoint && !flags.price) {
        command.error('error: the proxy caps what a model costs, so --endpoint needs --price, such as 0,0');
      }
      const { runSimulate } = await import('../simulate/run.ts');
      await runSimulate(dir ?? command.opts().dir, flags);
    });
}
