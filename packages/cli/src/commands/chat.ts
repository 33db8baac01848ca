import type { Command } from 'commander';
import { onAnyRepository } from './options.ts';

export function addChatCommands(program: Command): void {
  onAnyRepository(
    program,
    'ask <question...>',
    'Answer a question from the code, the issues and the decision log; it changes no file or issue',
    'ask "Why is #12 not merged?"',
  )
    .option('--json', 'print JSON')
    .action(async (words: string[], options) => (await import('../chat/ask.ts')).runAsk(words.join(' '), options));

  const chat = program
    .command('chat')
    .description('Talk with the repository, in the terminal or in Slack, Discord and Telegram')
    .addHelpText('after', '\nExamples:\n  open-autonomy chat\n  open-autonomy chat serve');
  onAnyRepository(chat, 'here', 'talk in this terminal (the default)', 'chat').action(async (options) =>
    (await import('../chat/terminal.ts')).runChat(options),
  );
  onAnyRepository(
    chat,
    'serve',
    'connect the chat services of the people in `chat.people`, until you stop it',
    'chat serve',
    'chat serve --repo acme/app',
  ).action(async (options) => (await import('../chat/serve.ts')).serveChat(options));
}
