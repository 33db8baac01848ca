/** The live view of `start`. */
import { printable } from '@open-autonomy/core';
import { dollars, oneLine } from '@open-autonomy/gates';
import type { TaskSummary } from '@open-autonomy/substrate-local';
import { questionLines, taskRows } from '../local/tasks.ts';
import { columns } from './output.ts';

export interface Board {
  title: string;
  runs: {
    id: string;
    agent: string;
    item: string | undefined;
    state: string;
    seconds: number;
    usdCents: number | undefined;
  }[];
  tasks: TaskSummary[];
  schedule: { agent: string; next: Date | undefined }[];
  /** By the runs of this session. */
  usdCents: number;
  events: string[];
}

export interface Screen {
  draw(board: Board): void;
  close(): void;
}

const SHOWN_TASKS = 10;

function duration(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 2880) return `${Math.floor(minutes / 1440)} days`;
  if (minutes >= 120) return `${Math.floor(minutes / 60)} h`;
  return minutes > 0 ? `${minutes} min` : `${Math.max(0, Math.floor(seconds))} s`;
}

function wrapped(line: string, width: number): string[] {
  return line.match(new RegExp(`.{1,${width}}(?=\\s|$)|.{${width}}`, 'gu')) ?? [];
}

/** What waits for a person comes first, and the events get the room that is left. */
export function renderBoard(board: Board, now: Date, width: number, height: number): string[] {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', heading, ...lines] : [];
  const next = board.schedule
    .flatMap(({ agent, next }) => (next ? [{ agent, seconds: (next.getTime() - now.getTime()) / 1000 }] : []))
    .sort((one, other) => one.seconds - other.seconds)
    .slice(0, 3)
    .map(({ agent, seconds }) => `${agent} in ${duration(seconds)}`);
  const runs = board.runs.map(({ id, agent, item, state, seconds, usdCents }) => [
    id,
    agent,
    item ? `#${item}` : '',
    state,
    duration(seconds),
    usdCents === undefined ? '' : dollars(usdCents),
  ]);
  const tasks = board.tasks.toSorted((one, other) => Number(one.state === 'open') - Number(other.state === 'open'));
  const more = tasks.length > SHOWN_TASKS ? [`and ${tasks.length - SHOWN_TASKS} more: open-autonomy tasks`] : [];
  const top = [
    board.title,
    `Spent since the start: ${dollars(board.usdCents)}.${next.length > 0 ? ` Next: ${next.join(', ')}.` : ''} Ctrl-C stops.`,
    ...section(
      'Waiting for you',
      questionLines(tasks).flatMap((line) => wrapped(line, width - 1)),
    ),
    ...section('Runs', runs.length > 0 ? columns(runs) : ['None.']),
    ...section(
      'Tasks',
      tasks.length > 0
        ? [...taskRows(tasks.slice(0, SHOWN_TASKS)), ...more]
        : ['None. Add one: open-autonomy tasks add "TITLE"'],
    ),
  ];
  const room = height - top.length - 3;
  const events = room > 0 ? board.events.slice(-room).map((line) => oneLine(line, width)) : [];
  return [...top, ...section('Events', events)].slice(0, height - 1).map((line) => printable(line).slice(0, width));
}

/** Draws on the terminal's second screen, so the shell's own lines are back afterwards. */
export function openScreen(out: NodeJS.WriteStream): Screen {
  // Wrapping is off, because a line of wide letters is longer than its length says.
  out.write('\x1b[?1049h\x1b[?25l\x1b[?7l');
  const close = (): void => {
    process.off('exit', close);
    out.write('\x1b[?7h\x1b[?25h\x1b[?1049l');
  };
  process.once('exit', close);
  return {
    draw(board) {
      const lines = renderBoard(board, new Date(), out.columns || 80, out.rows || 24);
      out.write(`\x1b[H${lines.map((line) => `\x1b[2K${line}\n`).join('')}\x1b[J`);
    },
    close,
  };
}
