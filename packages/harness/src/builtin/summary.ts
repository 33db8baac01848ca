import type { Run } from '../run.ts';
import { RunEnded } from '../run.ts';
import { askModel, ContextFull } from './ask-model.ts';
import type { Conversation } from './conversation.ts';
import type { Connection } from './providers.ts';

/** Goes on in a new conversation once the old one nears the end of the model's context. */

const ASK_FOR_SUMMARY =
  'The conversation is nearly too long, and goes on in a new one. Call no tool. Write down all that you will need there: what you have done and learned, which files you changed, and what is left.';

/** The old conversation up to each reply, longest first. Leaving out the newest turns makes room for the question. */
function listShorter({ messages }: Conversation): Conversation['messages'][] {
  const ends = [...messages.keys()].filter((at) => messages[at]?.role === 'assistant');
  return [messages.length, ends.at(-1), ends[Math.floor(ends.length / 2)]].flatMap((end) =>
    end && end > 1 ? [messages.slice(0, end)] : [],
  );
}

export async function summarise(run: Run, connection: Connection, conversation: Conversation): Promise<Conversation> {
  for (const earlier of listShorter(conversation)) {
    const messages = [...earlier, { role: 'user' as const, content: ASK_FOR_SUMMARY }];
    const reply = await askModel(run, connection, { ...conversation, messages }).catch((error: unknown) => {
      if (!(error instanceof ContextFull)) throw error;
    });
    if (!reply) continue;
    run.journal('summary', { text: reply.text });
    const content = `${run.prompt}\n\n## Your notes so far\n\nYou began this in a conversation that grew too long. Your workspace is as you left it.\n\n${reply.text}`;
    return { ...conversation, messages: [{ role: 'user', content }] };
  }
  throw new RunEnded(
    'model_error',
    "The task does not fit into the model's context. Choose a model with a larger one.",
  );
}
