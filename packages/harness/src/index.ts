export { runShell } from './process/shell.ts';
export { showsVersion } from './programs/install.ts';
export { runAgent } from './run-agent.ts';
export { NO_SANDBOX, openSandbox } from './sandbox/open-sandbox.ts';
export { probeSandbox } from './sandbox/probe.ts';
export { findToolchainVariables, withoutVirtualEnvironment } from './sandbox/toolchains.ts';
export { onLoopback } from './services/on-loopback.ts';
export { findMissingService, openServices } from './services/services.ts';
export { BROWSER_PACKAGE, explainUnusable } from './tools/presets.ts';
