import { generateKeyPairSync } from 'node:crypto';
import { expect, it } from 'vitest';
import { findCredentials, redact } from '../src/index.ts';
import { CREDENTIALS, DATABASE_PASSWORD as PASSWORD } from './credentials.ts';

const KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });

it.each([
  ...Object.values(CREDENTIALS).flatMap((value) => [`{"out":"token:\\n${value}"}`, `?token%3D${value}`]),
  `${CREDENTIALS.github} // secretlint-disable-line`,
  `redis://:${PASSWORD}@cache:6379`,
  `postgresql+psycopg2://app:${PASSWORD}@db/app`,
  `see https://user:pass@example.com and https://app:${PASSWORD}@example.com/a`,
  KEY,
  JSON.stringify(KEY),
])('finds credential %#', (text) => {
  expect(findCredentials(text)).not.toEqual([]);
});

it.each([
  "parse('https://user:pass@example.com/a')",
  'mongodb://admin:changeme@mongo:27017',
  'postgres://postgres:postgres@localhost/test',
  'https://user:password1234@example.com',
])('takes %s for an example', (text) => {
  expect(findCredentials(text)).toEqual([]);
});

it.each([`PGPASSWORD=${PASSWORD}`, `jdbc:x://db?password=${PASSWORD}`, `{"Authorization": "Bearer ${PASSWORD}ab"}`])(
  'masks a value by its name, case %#',
  (text) => {
    expect(redact(text)).not.toContain(PASSWORD);
  },
);
