// The program with `compile` and `validate` alone, as one script that V8 can cache.
import { Command } from 'commander';
import { addCompileCommands } from '../commands/compile.ts';
import { VERSION } from '../package-files.ts';
import { runProgram } from '../run-program.ts';

const program = new Command('open-autonomy').version(VERSION);
addCompileCommands(program);
void runProgram(program);
