const MARKER = /^<!-- open-autonomy:([\w:.-]+) -->/;

/** Puts a marker at the very start of a body. It counts only there, where no model's or user's text is ever put. */
export function withMarker(marker: string, body: string): string {
  return `<!-- open-autonomy:${marker} -->\n${body}`;
}

export function readMarker(body: string): string | undefined {
  return MARKER.exec(body)?.[1];
}

export function withoutMarker(body: string): string {
  return MARKER.test(body) ? body.replace(MARKER, '').replace(/^\n+/, '') : body;
}

export const STATUS_MARKER = 'status';
