import { createModelFetch } from '../model-calls/model-fetch.ts';
import { resultInMessage } from '../result.ts';
import { type ModelAccess, type Run, RunEnded } from '../run.ts';
import { askModel, ContextFull, type Reply } from './ask-model.ts';
import { type Conversation, type ToolOutput, toMessage } from './conversation.ts';
import { acceptResult, FINISH, finishTool } from './finish.ts';
import { Gateway } from './gateway.ts';
import { delegateTool } from './helper.ts';
import { connectModel } from './providers.ts';
import { summarise } from './summary.ts';
import { TOOLS } from './tools.ts';

const MAX_CORRECTIONS = 2;
// The limit on turns for an endpoint that has no cap on requests. The proxy's cap normally ends a loop first.
const MAX_TURNS = 1000;
/**
 * The size at which a conversation is summarised: below the 200,000 tokens of the smallest current models, and the
 * sizes from which input costs more.
 */
const SUMMARISE_AT_TOKENS = 160_000;
const HOW_TO_END = `End by calling the ${FINISH} tool with your result.`;
const HOW_TO_REDO = 'Make the edit again, or list the file in abandoned_edits.';
const CUT_OFF = 'Your reply reached its length limit and was cut off. Go on, in smaller steps.';

/** The built-in agent loop. It needs nothing installed. */
export async function runBuiltin(run: Run, model: ModelAccess): Promise<unknown> {
  const connection = connectModel(model, createModelFetch(run));
  // A conversation gets no helper, since the person who watches would take the helper's words for the answer.
  const gateway = new Gateway(run, [
    ...TOOLS,
    ...run.furtherTools,
    ...(run.listener ? [] : [delegateTool(connection)]),
  ]);
  let conversation: Conversation = {
    instructions: run.listener ? run.instructions : `${run.instructions}\n\n${HOW_TO_END}`,
    tools: [...gateway.tools, ...(run.listener ? [] : [finishTool(run)])],
    messages: [
      {
        role: 'user',
        content: [
          { type: 'text', text: run.prompt },
          ...(run.images ?? []).map(({ mediaType, bytes }) => ({ type: 'file' as const, mediaType, data: bytes })),
        ],
      },
    ],
  };
  let corrections = 0;
  let isFull = false;

  for (let turn = 0; turn < MAX_TURNS; turn++) {
    if (isFull) conversation = await summarise(run, connection, conversation);
    const reply = await askModel(run, connection, conversation).catch((error: unknown) => {
      if (!(error instanceof ContextFull)) throw error;
    });
    isFull = !reply || (reply.tokens ?? 0) > SUMMARISE_AT_TOKENS;
    if (!reply) continue;

    const { messages } = conversation;
    run.journal('model', {
      text: reply.text,
      stop: reply.stop,
      calls: reply.calls.map(({ id, name }) => ({ id, name })),
    });
    if (reply.stop === 'content-filter')
      throw new RunEnded('no_result', `The model declined the task. ${reply.text}`.trim());
    if (reply.text.trim() || reply.calls.length > 0) messages.push(...reply.messages);
    if (reply.stop === 'length' && reply.calls.length === 0) {
      messages.push({ role: 'user', content: CUT_OFF });
      continue;
    }

    if (run.listener && reply.calls.length === 0) return reply.text.trim() ? { summary: reply.text.trim() } : undefined;

    const outputs: ToolOutput[] = [];
    for (const call of reply.calls.filter(({ name }) => name !== FINISH)) {
      run.signal.throwIfAborted();
      outputs.push(await gateway.call(call));
    }
    const finishes = reply.calls.filter(({ name }) => name === FINISH);
    if (outputs.length > 0 && finishes.length === 0) {
      messages.push(toMessage(outputs));
      continue;
    }

    try {
      if (outputs.some(({ ok }) => !ok)) {
        throw new RunEnded('tool_failed', 'The agent reported its result in the same turn as a call that failed.');
      }
      return acceptResult(run, gateway, claimIn(reply));
    } catch (error) {
      if (!(error instanceof RunEnded) || corrections++ === MAX_CORRECTIONS) throw error;
      const mustRedo = error.ending === 'tool_failed' && gateway.unmadeEdits([]).length > 0;
      const text = `${error.message}\n${mustRedo ? HOW_TO_REDO : HOW_TO_END}`;
      run.journal('correction', { text });
      outputs.push(...finishes.map((call) => ({ call, ok: false, text })));
      messages.push(outputs.length > 0 ? toMessage(outputs) : { role: 'user', content: text });
    }
  }
  throw new RunEnded('no_result', `The agent did not finish in ${MAX_TURNS} turns.`);
}

function claimIn({ calls, text }: Reply): unknown {
  const finish = calls.findLast(({ name }) => name === FINISH);
  // Without a call to finish, look for the result in the message, where small models often write it.
  if (!finish) return resultInMessage(text);
  if (!finish.input) throw new RunEnded('invalid_result', 'The result is not a JSON object.');
  return finish.input;
}
