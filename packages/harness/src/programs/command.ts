import { resultFile, runWithFiles } from '../file-contract.ts';
import { accessForProgram } from '../process/run-confined.ts';
import { strictBash } from '../process/shell.ts';
import { type ModelAccess, type Run, RunEnded } from '../run.ts';
import { writeMcpConfig } from './mcp.ts';

/** The policy's own agent program. It finds the proxy in the variables that the providers' own libraries read. */
export function readCommand(model: ModelAccess): { program: string; args: string[]; env: Record<string, string> } {
  if (!model.command?.trim())
    throw new RunEnded(
      'crashed',
      `model.harness is \`${model.harness}\`, but the policy has no model.command. Add one.`,
    );
  const env = {
    ANTHROPIC_BASE_URL: model.baseUrl,
    ANTHROPIC_API_KEY: model.token,
    OPENAI_BASE_URL: `${model.baseUrl}/v1`,
    OPENAI_API_KEY: model.token,
    AUTONOMY_MODEL: model.name,
    ...(model.effort && { AUTONOMY_EFFORT: model.effort }),
  };
  return { program: 'bash', args: strictBash(model.command), env };
}

export async function runCommand(run: Run, model: ModelAccess): Promise<unknown> {
  const command = readCommand(model);
  const howToEnd = `End by writing your result to ${resultFile(run)}, as JSON that matches this schema:`;
  return runWithFiles(run, {
    title: 'model.command',
    access: { ...accessForProgram(run, model), online: true },
    ...command,
    input: [run.prompt, run.instructions, howToEnd, JSON.stringify(run.resultSchema)].join('\n\n'),
    env: {
      ...command.env,
      AUTONOMY_MCP_FILE: await writeMcpConfig(run),
      AUTONOMY_TOOLS: ['read', run.tools.write && 'write', run.tools.shell && 'shell'].filter(Boolean).join(','),
    },
  });
}
