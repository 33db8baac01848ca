import type { Command } from 'commander';

export function addSimulateCommands(_program: Command): void {}
