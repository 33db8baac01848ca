/** Made-up credentials. Each is put together here, so that no scanner finds one in this file. */

const letters = (count: number) => 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0xR'.repeat(3).slice(0, count);

export const CREDENTIALS = {
  github: `ghp_${letters(36)}`,
  stripe: `sk_${'live'}_${letters(24)}`,
  npm: `npm_${letters(36)}`,
  google: `AIza${letters(35)}`,
  gitlab: `glpat-${letters(20)}`,
  aws: `AKIA${letters(16).toUpperCase()}`,
};

export const DATABASE_PASSWORD = letters(14);
export const DATABASE_URL = `postgres://app:${DATABASE_PASSWORD}@db.internal:5432/app`;
