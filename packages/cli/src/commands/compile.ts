import type { Command } from 'commander';

export function addCompileCommands(_program: Command): void {}
