/** Any agent program that speaks the Agent Client Protocol. */

import { join } from 'node:path';
import { PassThrough, Readable, Writable } from 'node:stream';
import {
  type ContentBlock,
  client,
  methods,
  type NewSessionRequest,
  ndJsonStream,
  PROTOCOL_VERSION,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type Stream,
} from '@agentclientprotocol/sdk';
import { clip } from '../clip.ts';
import { crashed } from '../file-contract.ts';
import { accessForProgram, runConfined } from '../process/run-confined.ts';
import { resultInMessage } from '../result.ts';
import type { ModelAccess, Run } from '../run.ts';
import { RunEnded } from '../run.ts';
import { prepareAcpProgram } from './acp-presets.ts';
import { instructionsForMessage, withOneCorrection } from './session.ts';

/**
 * Answers a program's request for permission. The sandbox holds whatever the answer is, so a refusal only spares the
 * program a try.
 */
function decidePermission({ tools }: Run, { toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
  const barred = ['fetch', ...(tools.write ? [] : ['edit', 'delete', 'move']), ...(tools.shell ? [] : ['execute'])];
  const wanted = barred.includes(toolCall.kind ?? '') ? 'reject_once' : 'allow_once';
  const option = options.find(({ kind }) => kind === wanted);
  return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
}

/** Finds the result in the last message, skipping any notices that the program sent as chunks ahead of it. */
function resultIn(chunks: readonly string[]): unknown {
  const start = chunks.findIndex((chunk) => /^\s*(?:\{|```)/.test(chunk));
  const result = resultInMessage(chunks.join('')) ?? resultInMessage(chunks.slice(Math.max(0, start)).join(''));
  if (result === undefined)
    throw new RunEnded('no_result', `The agent ended without a result. It said: ${clip(chunks.join(''), 1000)}`);
  return result;
}

function converse(run: Run, stream: Stream): Promise<unknown> {
  let chunks: string[] = [];
  return client({ name: 'open-autonomy' })
    .onRequest(methods.client.session.requestPermission, ({ params }) => decidePermission(run, params))
    .onNotification(methods.client.session.update, ({ params: { update } }) => {
      run.journal('event', { event: update });
      if (update.sessionUpdate === 'tool_call') chunks = [];
      if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
        chunks.push(update.content.text);
    })
    .connectWith(stream, async (agent) => {
      const { agentCapabilities: can } = await agent.request(methods.agent.initialize, {
        protocolVersion: PROTOCOL_VERSION,
        clientCapabilities: {},
      });
      const servers = Object.entries(can?.mcpCapabilities?.http ? run.toolServers : {});
      const session: NewSessionRequest = {
        cwd: run.workspace,
        mcpServers: servers.map(([name, url]) => ({ type: 'http', name, url, headers: [] })),
      };
      const { sessionId } = await agent.request(methods.agent.session.new, session);
      // The protocol has no place for instructions, so they open the first message.
      let opening: ContentBlock[] = [
        { type: 'text', text: `${instructionsForMessage(run)}\n\n` },
        ...(can?.promptCapabilities?.image ? (run.images ?? []) : []).map(
          ({ mediaType, bytes }): ContentBlock => ({
            type: 'image',
            mimeType: mediaType,
            data: Buffer.from(bytes).toString('base64'),
          }),
        ),
      ];
      return withOneCorrection(run, async (text) => {
        const prompt: ContentBlock[] = [...opening, { type: 'text', text }];
        [opening, chunks] = [[], []];
        await agent.request(methods.agent.session.prompt, { sessionId, prompt });
        return resultIn(chunks);
      });
    });
}

export async function runAcp(run: Run, model: ModelAccess): Promise<unknown> {
  const { title, program, args, env, hidden = [] } = await prepareAcpProgram(run, model);
  const [input, output, done] = [new PassThrough(), new PassThrough(), new AbortController()];
  let errors = '';
  const onLine = (line: string, stream: string): void => {
    if (stream === 'stdout') return void output.write(`${line}\n`);
    run.journal('output', { stream, text: line });
    errors = `${errors}\n${run.redact(line)}`.slice(-4000);
  };
  const options = { cwd: run.workspace, env, input, onLine, signal: AbortSignal.any([run.signal, done.signal]) };
  const access = {
    ...accessForProgram(run, model),
    hides: hidden.map((path) => join(run.workspace, path)),
    ...(model.harness === 'acp' && { online: true }),
  };
  const exited = runConfined(run, program, args, options, access);
  try {
    return await Promise.race([
      converse(run, ndJsonStream(Writable.toWeb(input), Readable.toWeb(output) as ReadableStream<Uint8Array>)),
      exited.then(({ exitCode }) => Promise.reject(crashed(title, { exitCode, output: errors.trim() }))),
    ]);
  } catch (error) {
    // The protocol has no code for a failure of the model, so what our fetch saw counts.
    throw model.refusal?.() ?? error;
  } finally {
    done.abort();
    await Promise.allSettled([exited]);
    output.end();
  }
}
