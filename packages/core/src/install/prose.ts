import type { Policy } from '../policy/policy.ts';
import { renderPolicySeed, renderReadme } from '../precompiled.ts';
import type { Profile, Substrate, Trigger } from '../profile/profile.ts';

export function policySeed(policy: Policy): string {
  return renderPolicySeed({ ...policy, commands: JSON.stringify(policy.ci.commands) });
}

function inCell(text: string): string {
  return text.replaceAll('|', '\\|').replaceAll('`', "'");
}

function describe(trigger: Trigger): string {
  if (trigger.kind === 'dispatch') return 'when launched';
  return trigger.kind === 'cron' ? `at \`${trigger.cron}\`` : `on \`${trigger.event}\``;
}

export function readme(profile: Profile, substrate: Substrate): string {
  const agents = profile.agents.map(({ name, kind, behavior, capabilities, triggers, review }) => ({
    name,
    review,
    isHuman: kind === 'human',
    behavior: inCell(behavior.path),
    may: capabilities.map(({ name, scope }) => `\`${inCell(scope ? `${name}@${scope}` : name)}\``).join(', '),
    starts: triggers.map(describe).join(', '),
  }));
  return renderReadme({ name: inCell(profile.name), substrate, onGitHub: substrate === 'gh-actions', agents });
}
