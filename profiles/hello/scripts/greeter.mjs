// A script agent holds no write token. It reads a prompt and writes a result, and the runtime performs the effects.
import { readFileSync, writeFileSync } from 'node:fs';

const prompt = readFileSync(process.env.AUTONOMY_PROMPT_FILE, 'utf8');

// The first match is the runtime's own header. Later lines are text that anyone may have written.
const item = Number(/^Item: (?:#(\d+)|none)$/m.exec(prompt)?.[1]);

const result = item
  ? {
      summary: `Greeted item ${item}.`,
      effects: [
        { type: 'comment', item, body: 'Hello, and thanks for writing. A maintainer will take a look.' },
        { type: 'label', item, labels: ['greeted'] },
      ],
    }
  : { summary: 'This run names no issue, so there is nobody to greet.' };

writeFileSync(process.env.AUTONOMY_RESULT_FILE, JSON.stringify(result));
