import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scope } from '../src/actions/expressions.ts';

const texts = fc
  .array(fc.constantFrom('${{', '}}', ' secrets.KEY ', "'", '$&', '\n', 'é', '{0}'))
  .map((parts) => parts.join(''));

test('a value is put in as text, and is never evaluated again', () => {
  const property = fc.property(texts, (text) => {
    const scope = new Scope({ inputs: { text }, secrets: { KEY: 'hidden' } });
    expect(scope.text('<${{ inputs.text }}>')).toBe(`<${text}>`);
    expect(scope.value({ list: ['${{ inputs.text }}'] })).toEqual({ list: [text] });
  });
  fc.assert(property, { seed: 4 });
});

test('a quoted }} does not end an expression, and a quoted always() is no status function', () => {
  const scope = new Scope({});
  expect(scope.text("${{ 'it''s }}' }}!")).toBe("it's }}!");
  const failed = { success: false, failure: true, cancelled: false };
  expect([scope.holds("'always()' != ''", failed), scope.holds('${{ !Cancelled() }}', failed)]).toEqual([false, true]);
});
