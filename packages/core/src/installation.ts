import type { AlertKind, Policy } from './policy/policy.ts';
import type { Profile } from './profile/profile.ts';

/** What a job knows about the repository that it runs in. */
export interface Installation {
  /** The release of open-autonomy that compiled the installation. */
  version: string;
  profile: Profile;
  policy: Policy;
  /** Logins or teams to mention when a person is needed, from the variable that `human.maintainers_var` names. */
  maintainers: string[];
  /** Who the agents' commits are by. */
  committer: { name: string; email: string };
  /** How long one run of `ci.setup` and `ci.commands` may take. */
  checksMinutes: number;
  /** The agents whose own job holds a token. */
  directActors: string[];
  /** The security alerts that jobs may read. */
  alerts: AlertKind[];
  proxy: { url: string | undefined; audience: string };
}

/**
 * The timeout of the checks' job, which runs the checks up to four times and has a set-up of its own. GitHub allows at
 * most six hours.
 */
export function checksJobMinutes(checksMinutes: number): number {
  return Math.min(4 * checksMinutes + 10, 360);
}
