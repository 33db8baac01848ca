import { Command } from 'commander';
import { addCompileCommands } from './commands/compile.ts';
import { addGoalCommands } from './commands/goals.ts';
import { addProxyCommands } from './commands/proxy.ts';
import { addSimulateCommands } from './commands/simulate.ts';

export function createProgram(): Command {
  const program = new Command('open-autonomy');
  addCompileCommands(program);
  addSimulateCommands(program);
  addGoalCommands(program);
  addProxyCommands(program);
  return program;
}
