/** `open-autonomy chat`. */

import { createInterface } from 'node:readline';
import { styleText } from 'node:util';
import * as clack from '@clack/prompts';
import { type Answer, describeAside, describeCost, type Operations, PALETTE, respond } from '@open-autonomy/chat';
import { printable } from '@open-autonomy/core';
import { dollars } from '@open-autonomy/gates';
import type { RepositoryOptions } from '@open-autonomy/operator/connection';
import { withOperations } from '@open-autonomy/operator/operations';
import type { Listener } from '@open-autonomy/runtime';
import { print } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

/** Reads the next message. Undefined once the person leaves. */
async function readMessage(signal: AbortSignal): Promise<string | undefined> {
  const typed = await clack.text({
    message: 'You',
    placeholder: 'A question, a change, or / and Enter for the commands',
    signal,
  });
  if (clack.isCancel(typed) || /^\/(?:exit|quit)$/.test(typed)) return undefined;
  if (typed.trim() !== '/') return typed;
  const options = PALETTE.map((entry) => ({
    value: entry.word,
    label: `/${entry.word} ${entry.operands}`,
    hint: entry.summary,
  }));
  const word = await clack.autocomplete({ message: 'Command', options, maxItems: 8, signal });
  if (clack.isCancel(word)) return '';
  const { operands } = PALETTE.find((entry) => entry.word === word) ?? {};
  const rest = operands ? await clack.text({ message: `/${word} ${operands}`, signal }) : '';
  return clack.isCancel(rest) ? '' : `/${word} ${rest}`;
}

async function askConsent(change: string, seconds: number, signal: AbortSignal): Promise<boolean> {
  clack.log.warn(printable(change));
  const deadline = AbortSignal.timeout(seconds * 1000);
  const answer = await clack.confirm({
    message: `Allow this? In ${seconds} seconds it is denied.`,
    active: 'Allow',
    inactive: 'Deny',
    initialValue: false,
    signal: AbortSignal.any([signal, deadline]),
  });
  return answer === true && !deadline.aborted;
}

async function takeTurn(operations: Operations, login: string, text: string, signal: AbortSignal): Promise<Answer> {
  const { confirm_seconds: seconds } = (await operations.installation()).policy.chat;
  const bar = styleText('gray', clack.S_BAR);
  let isMidLine = false;
  let hasStreamed = false;
  const endLine = (): void => {
    if (isMidLine) process.stdout.write('\n');
    isMidLine = false;
  };
  const listener: Listener = {
    watch(event) {
      hasStreamed = event.kind === 'text';
      if (event.kind !== 'text') {
        endLine();
        return void process.stdout.write(`${bar}  ${styleText('dim', printable(describeAside(event) ?? ''))}\n`);
      }
      process.stdout.write(
        `${isMidLine ? '' : `${bar}\n${bar}  `}${printable(event.text).replaceAll('\n', `\n${bar}  `)}`,
      );
      isMidLine = true;
    },
    allows(change) {
      endLine();
      return askConsent(change, seconds, signal);
    },
  };
  const answer = await respond(operations, { login, text, listener, signal });
  endLine();
  if (!hasStreamed || answer.run?.hasFailed) clack.log.message(printable(answer.text));
  return answer;
}

async function talkOnTerminal(operations: Operations, login: string, signal: AbortSignal): Promise<void> {
  clack.intro(`open-autonomy: ${printable(operations.name)}, as ${login}`);
  let cents = 0;
  for (let text = await readMessage(signal); text !== undefined && !signal.aborted; text = await readMessage(signal)) {
    if (text.trim() === '') continue;
    const answer = await takeTurn(operations, login, text, signal);
    cents += answer.run?.usdCents ?? 0;
    if (answer.run)
      clack.log.message(styleText('dim', `${describeCost(answer)}. This session: ${dollars(cents)}.`), { spacing: 0 });
  }
  clack.outro('The conversation is kept for next time.');
}

/** Each line is a message. Nobody is there to allow a change. */
async function talkThroughPipe(operations: Operations, login: string, signal: AbortSignal): Promise<void> {
  const listener: Listener = {
    watch: (event) => event.kind !== 'text' && print(describeAside(event) ?? ''),
    allows: async () => false,
  };
  for await (const text of createInterface({ input: process.stdin, signal })) {
    if (text.trim() === '') continue;
    const answer = await respond(operations, { login, text, listener, signal });
    print([answer.text, describeCost(answer) ?? []].flat().join('\n'));
  }
}

export function runChat(options: RepositoryOptions): Promise<void> {
  const talk = process.stdin.isTTY && process.stdout.isTTY ? talkOnTerminal : talkThroughPipe;
  return untilInterrupted((signal) =>
    withOperations({ ...options, command: 'chat' }, signal, ({ operations, connection }) =>
      talk(operations, connection.host.self.login, signal),
    ),
  );
}
