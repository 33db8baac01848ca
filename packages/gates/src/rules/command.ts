export interface Command {
  /** In lower case. */
  word: string;
  /** The rest of the first line. */
  argument: string;
  /** Everything after the word, over all lines. */
  text: string;
}

/** A command is a comment that starts with `/agent`. Quoted or later in the text, it is only talk. */
export function parseCommand(body: string): Command | undefined {
  const match = /^\/agent(?:[ \t\u00a0]+(\S+))?(?=\s|$)/i.exec(body.trimStart());
  if (!match) return undefined;
  const rest = body.trimStart().slice(match[0].length).replace(/\r\n?/g, '\n');
  return {
    word: (match[1] ?? '').toLowerCase().replace(/[.,:!]$/, ''),
    argument: (rest.split('\n', 1)[0] ?? '').trim(),
    text: rest.trim(),
  };
}
