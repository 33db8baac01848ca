import type { Questions } from '@open-autonomy/install/init/questions';
import { askPerson } from '../terminal/questions.ts';

export const TERMINAL_QUESTIONS: Questions = {
  async tests() {
    const answer = await askPerson('No tests were found. Which command must every change pass? (Enter for none) ');
    return answer ? [answer] : [];
  },
  async modelAccess() {
    console.error(
      [
        'How should agents on GitHub reach their model?',
        "  key    With your provider's key, kept as an Actions secret. Nothing to host.",
        '  proxy  Through a model proxy that you host. Stronger, since no key enters the repository.',
      ].join('\n'),
    );
    for (;;) {
      const answer = (await askPerson('key or proxy? (Enter for proxy) ')).toLowerCase();
      if (answer === '' || answer === 'proxy' || answer === 'key') return answer || undefined;
    }
  },
};
