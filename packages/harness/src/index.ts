export { runShell } from './process/shell.ts';
export { PINNED_PROGRAMS } from './programs/install.ts';
export { runAgent } from './run-agent.ts';
