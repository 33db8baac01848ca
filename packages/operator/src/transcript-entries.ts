/** A transcript's lines as a person reads them, whichever harness wrote them. */

import { describeCall } from '@open-autonomy/chat';
import { isMapping, type Mapping, parseJson, valueAt } from '@open-autonomy/core';

export interface TranscriptEntry {
  /** `said` is the model's own Markdown. An `aside` is of little interest. */
  kind: 'prompt' | 'said' | 'tool' | 'output' | 'note' | 'aside' | 'end';
  heading: string;
  text: string;
  /** A tool's arguments. */
  input?: string;
}

function toText(value: unknown): string {
  if (Array.isArray(value)) return value.map((block) => toText(valueAt(block, ['text']) ?? block)).join('\n');
  return typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '');
}

function toCall(name: unknown, input: unknown, output: unknown = '', ok = true): TranscriptEntry {
  const heading = describeCall({ kind: 'tool', name: String(name), input, ok });
  const lines = Object.entries(isMapping(input) ? input : {}).map(([key, value]) => `${key}: ${toText(value)}`);
  return { kind: 'tool', heading, input: lines.join('\n'), text: toText(output) };
}

function toSaid(text: unknown): TranscriptEntry[] {
  return typeof text === 'string' && text.trim() ? [{ kind: 'said', heading: 'model', text }] : [];
}

function fromClaudeCode({ type, text, name, input, content }: Mapping): TranscriptEntry[] {
  if (type === 'tool_use') return [toCall(name, input)];
  return type === 'tool_result' ? [{ kind: 'output', heading: 'result', text: toText(content) }] : toSaid(text);
}

function fromProgram(event: unknown): TranscriptEntry[] {
  const [blocks, item] = [valueAt(event, ['message', 'content']), valueAt(event, ['item'])];
  if (Array.isArray(blocks)) return blocks.filter(isMapping).flatMap(fromClaudeCode);
  if (valueAt(event, ['type']) === 'item.completed' && isMapping(item)) {
    const { type, text, command, aggregated_output: output, exit_code: code } = item;
    if (type === 'agent_message') return toSaid(text);
    if (type === 'command_execution') return [toCall('shell', { command }, output, code === 0)];
  }
  return [{ kind: 'aside', heading: 'event', text: JSON.stringify(event) }];
}

function toEntries(line: Mapping): TranscriptEntry[] {
  const { type, name, input, ok, output, text, ending, detail, prompt, instructions, event, result } = line;
  if (type === 'tool') return [toCall(name, input, output, ok === true)];
  if (type === 'start')
    return [
      { kind: 'prompt', heading: 'instructions', text: toText(instructions) },
      { kind: 'prompt', heading: 'prompt', text: toText(prompt) },
    ];
  if (type === 'end')
    return [{ kind: 'end', heading: `end: ${ending}`, text: toText(valueAt(result, ['summary']) ?? detail) }];
  if (type === 'event') return fromProgram(event);
  if (type === 'model') return toSaid(text);
  return typeof text === 'string' ? [{ kind: type === 'output' ? 'output' : 'note', heading: String(type), text }] : [];
}

/** Lines of output that follow one another are one entry. */
export function parseTranscript(text: string): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  for (const entry of text.split('\n').map(parseJson).filter(isMapping).flatMap(toEntries)) {
    const last = entries.at(-1);
    if (last?.heading === entry.heading && ['output', 'event'].includes(entry.heading)) last.text += `\n${entry.text}`;
    else entries.push(entry);
  }
  return entries;
}
