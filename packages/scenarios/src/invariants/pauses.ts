import type { Conditions, Evidence } from './evidence.ts';

/** No model runs while paused. A pause that arrives after a run's admission stops its effects, not its model. */
export function pausesHold({ modelStarts }: Evidence): string[] {
  return modelStarts.flatMap(({ run: { agent, item }, before, during }) => {
    const throughout = (isPaused: (conditions: Conditions) => boolean): boolean => [before, during].every(isPaused);
    if (throughout(({ repoPaused }) => repoPaused))
      return [`The model of ${agent} ran while the repository was paused.`];
    const itemPaused = throughout(({ pausedItems }) => item !== null && pausedItems.includes(item));
    return itemPaused ? [`The model of ${agent} ran while #${item} was paused.`] : [];
  });
}
