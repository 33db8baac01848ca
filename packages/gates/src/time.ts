export const MINUTES_A_DAY = 1440;

export function minutesBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / 60_000;
}

export function minutesBefore(time: string, minutes: number): string {
  return new Date(Date.parse(time) - minutes * 60_000).toISOString();
}

/** Hosts report whole seconds, so two times in one second cannot be ordered. */
export function notBefore(time: string, other: string): boolean {
  return Math.floor(Date.parse(time) / 1000) >= Math.floor(Date.parse(other) / 1000);
}
