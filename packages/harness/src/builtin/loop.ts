import { resultInMessage } from '../result.ts';
import { type ModelAccess, type Run, RunEnded } from '../run.ts';
import { askModel } from './ask-model.ts';
import { buildArguments, type Conversation, forgetOldOutputs, type Reply, type ToolOutput } from './conversation.ts';
import { acceptResult, FINISH, finishTool } from './finish.ts';
import { Gateway } from './gateway.ts';

const MAX_CORRECTIONS = 2;
// The proxy's request cap normally ends a loop first. This one holds for an endpoint that has none.
const MAX_TURNS = 1000;

const HOW_TO_END = `End by calling the ${FINISH} tool with your result.`;
const HOW_TO_REDO = 'Make the edit again, or list the file in abandoned_edits.';

/** The built-in agent loop. It needs nothing installed. */
export async function runBuiltin(run: Run, model: ModelAccess): Promise<unknown> {
  if (Object.keys(model.mcp_servers).length > 0) {
    run.journal('note', { text: 'The built-in harness does not start MCP servers. Use claude-code or codex.' });
  }
  const gateway = new Gateway(run);
  const conversation: Conversation = {
    instructions: `${run.instructions}\n\n${HOW_TO_END}`,
    tools: [...gateway.tools, finishTool(run)],
    turns: [{ role: 'user', text: run.prompt }],
  };
  const { turns } = conversation;
  let corrections = 0;

  for (let turn = 0; turn < MAX_TURNS; turn++) {
    forgetOldOutputs(turns);
    const reply = await askModel(run, model, conversation);
    run.journal('model', { text: reply.text, calls: reply.calls.map(({ id, name }) => ({ id, name })) });
    if (reply.text.trim() || reply.calls.length > 0) turns.push({ role: 'assistant', ...reply });

    const outputs: ToolOutput[] = [];
    for (const call of reply.calls.filter(({ name }) => name !== FINISH)) {
      run.signal.throwIfAborted();
      outputs.push(await gateway.call(call));
    }
    const finishes = reply.calls.filter(({ name }) => name === FINISH);
    if (outputs.length > 0 && finishes.length === 0) {
      turns.push({ role: 'tools', outputs });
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
      outputs.push(...finishes.map(({ id }) => ({ id, ok: false, text })));
      turns.push(outputs.length > 0 ? { role: 'tools', outputs } : { role: 'user', text });
    }
  }
  throw new RunEnded('no_result', `The agent did not finish in ${MAX_TURNS} turns.`);
}

function claimIn({ calls, text }: Reply): unknown {
  const finish = calls.findLast(({ name }) => name === FINISH);
  // Small models often write the result as their message.
  if (!finish) return resultInMessage(text);
  const claim = buildArguments(finish);
  if (!claim) throw new RunEnded('invalid_result', 'The result is not a JSON object.');
  return claim;
}
