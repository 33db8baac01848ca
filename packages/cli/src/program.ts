import { Command } from 'commander';
import { addCompileCommands } from './commands/compile.ts';
import { addProxyCommands } from './commands/proxy.ts';
import { addSimulateCommands } from './commands/simulate.ts';

export function createProgram(): Command {
  const program = new Command('open-autonomy');
  addCompileCommands(program);
  addSimulateCommands(program);
  addProxyCommands(program);
  return program;
}
