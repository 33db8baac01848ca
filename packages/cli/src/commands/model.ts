import { PROVIDERS } from '@open-autonomy/providers';
import type { Command } from 'commander';
import type { ModelSetupFlags } from '../model/setup.ts';
import { inRepository, parsePrice } from './options.ts';

export function addModelCommands(program: Command): void {
  inRepository(
    program
      .command('model')
      .description("Choose the agents' model")
      .addHelpText('after', '\nExamples:\n  open-autonomy model setup anthropic'),
    'setup',
    'Check a model and its key, name it in the policy, and keep the key outside the repository',
    'model setup anthropic',
    'model setup bedrock',
    'model setup ollama --model qwen3-coder',
    'model setup endpoint --base-url https://llm.example.com/v1 --model my-model --price 1,4',
  )
    .argument('[provider]', `${Object.keys(PROVIDERS).join(', ')}, or endpoint for any OpenAI-compatible API`)
    .option('--model <name>', 'as the provider names it; the makers and the clouds have a default')
    .option('--base-url <url>', 'the address of an endpoint or of Ollama, with its /v1')
    .option('--price <in,out>', 'dollars for a million tokens, for a model whose price is not known', parsePrice)
    .option('--json', 'print the result as JSON')
    .action(async (provider: string | undefined, flags: ModelSetupFlags) => {
      const { runModelSetup } = await import('../model/setup.ts');
      await runModelSetup(provider, flags);
    });
}
