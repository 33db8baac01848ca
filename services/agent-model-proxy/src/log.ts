/** Entries are built from named fields, never from a header or a body, so they hold no secret and no prompt. */
export interface LogEntry {
  level: 'info' | 'warn' | 'error';
  event: string;
  [field: string]: string | number | boolean | null | undefined;
}

export type Log = (entry: LogEntry) => void;

/** One JSON object a line. Lines of one turn of the event loop share a write, which blocks on files and terminals. */
export function jsonLog(write: (text: string) => void): Log {
  let pending = '';
  const flush = (): void => {
    write(pending);
    pending = '';
  };
  return (entry) => {
    if (pending === '') setImmediate(flush);
    pending += `${JSON.stringify({ time: new Date().toISOString(), ...entry })}\n`;
  };
}
