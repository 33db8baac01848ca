import { MODEL_ACCESS } from '@open-autonomy/core';
import type { Questions } from '@open-autonomy/install/init/questions';
import { FEDERATED } from '@open-autonomy/providers';
import { askPerson } from '../terminal/questions.ts';

async function choose<T extends string>(question: string, choices: readonly T[]): Promise<T> {
  for (;;) {
    const answer = (await askPerson(`${question}: ${choices.join(', ')}? (Enter for ${choices[0]}) `)).toLowerCase();
    const chosen = choices.find((choice) => answer === '' || choice === answer);
    if (chosen) return chosen;
  }
}

export const TERMINAL_QUESTIONS: Questions = {
  async tests() {
    const answer = await askPerson('No tests were found. Which command must every change pass? (Enter for none) ');
    return answer ? [answer] : [];
  },
  modelAccess() {
    console.error(
      [
        'How should agents on GitHub reach their model?',
        "  identity  With the job's own identity, which your provider or cloud trusts. Nothing to store or to host.",
        '            Your gh-actions.setup_steps can use that identity too, at any cloud that trusts the default branch.',
        "  key       With your provider's key, kept as an Actions secret. Nothing to host.",
        '  proxy     Through a model proxy that you host. No credential enters a job.',
      ].join('\n'),
    );
    return choose('Which way', MODEL_ACCESS);
  },
  provider: () => choose('Which provider', FEDERATED),
};
