import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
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

it('masks a value that it was handed, however a program escapes it', () => {
  const escapes = [
    (value) => value,
    encodeURIComponent,
    (value) => encodeURIComponent(encodeURIComponent(value)),
    (value) => new URLSearchParams({ a: value }).toString().slice(2),
    (value) => JSON.stringify(JSON.stringify(value).slice(1, -1)).slice(1, -1),
    (value) =>
      JSON.stringify(value)
        .slice(1, -1)
        .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    (value) => value.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`),
    (value) => value.replaceAll("'", `'"'"'`),
  ];
  const middle = fc.string({ unit: fc.constantFrom(...`ab1 !/+%&"'\\ü😀\n`), minLength: 2, maxLength: 12 });
  const isMasked = (inner, escaped) => {
    const value = `Zq${inner}Xw`;
    expect(redact(`pw=${escaped(value)};`, [value])).toBe(`pw=${redact(value, [value])};`);
    expect(redact(value, [value])).not.toMatch(/Zq|Xw/);
  };
  fc.assert(fc.property(middle, fc.constantFrom(...escapes), isMasked), { seed: 1, numRuns: 500 });
});
