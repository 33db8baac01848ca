import { describeError, UserError } from '@open-autonomy/core';
import { hasStatus, NOT_ALLOWED } from '@open-autonomy/host-github';
import { HostError } from '@open-autonomy/runtime';

export interface SetupFinding {
  check: string;
  status: 'pass' | 'fail' | 'skip';
  message: string;
  /** For a failure, what ends it. Otherwise advice, or how to make the check possible. */
  fix?: string | undefined;
  /** The cause is an outage, which may end by itself. */
  transient?: boolean;
}

export function passed(check: string, message: string, advice?: string): SetupFinding {
  return { check, status: 'pass', message, fix: advice };
}

export function failed(check: string, message: string, fix: string): SetupFinding {
  return { check, status: 'fail', message, fix };
}

export function skipped(check: string, message: string, fix?: string): SetupFinding {
  return { check, status: 'skip', message, fix };
}

export const AS_ADMIN = "Run `open-autonomy doctor` with an admin's login.";
export const PROVISION = 'Run `open-autonomy provision`.';

export function notAllowed(check: string): SetupFinding {
  return skipped(check, 'Could not check: this token may not read the setting.', AS_ADMIN);
}

/** Runs one check. What could not be read never passes, and does not keep the other checks from running. */
export async function attempt(
  check: string,
  run: () => Promise<SetupFinding | SetupFinding[]>,
): Promise<SetupFinding[]> {
  try {
    return [await run()].flat();
  } catch (error) {
    if (hasStatus(error, ...NOT_ALLOWED)) return [notAllowed(check)];
    if (error instanceof UserError) return [failed(check, error.message, 'Correct it on the default branch.')];
    if (!(error instanceof HostError)) throw error;
    return [{ ...failed(check, `Could not check: ${describeError(error)}`, 'Try again later.'), transient: true }];
  }
}
