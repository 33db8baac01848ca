pm:
  - result:
      summary: The issue is clear and fits one pull request.
      effects:
        - type: triage
          item: 1
          outcome: develop
          reason: The three copies agree, so src/receipt.mjs can serve as the model.
          acceptance:
            - The renderers use totalsOf, and the existing test passes unchanged.
  - result: { summary: Nothing needs a decision. }
developer:
  - shell:
      - |
        cat > src/totals.mjs <<'EOF'
        const FREE_SHIPPING_FROM = 5000;
        const SHIPPING = 495;

        /** All figures are in cents. */
        export function totalsOf(order) {
          const subtotal = order.lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
          const discount = Math.floor((subtotal * (order.discountPercent ?? 0)) / 100);
          const net = subtotal - discount;
          const shipping = subtotal === 0 || net >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
          const tax = order.taxExempt ? 0 : Math.round((net + shipping) / 5);
          return { subtotal, discount, shipping, tax, total: net + shipping + tax };
        }
        EOF
      - |
        cat > src/receipt.mjs <<'EOF'
        import { totalsOf } from './totals.mjs';

        export function receipt(order) {
          const totals = totalsOf(order);
          return ['subtotal', 'discount', 'shipping', 'tax', 'total']
            .map((name) => `${name}: ${(totals[name] / 100).toFixed(2)}`)
            .join('\n');
        }
        EOF
        cat > src/email.mjs <<'EOF'
        import { totalsOf } from './totals.mjs';

        export function email(order) {
          const { discount, total } = totalsOf(order);
          const saving = discount > 0 ? ` You saved ${(discount / 100).toFixed(2)}.` : '';
          return `Order ${order.id} comes to ${(total / 100).toFixed(2)}.${saving}`;
        }
        EOF
        cat > src/ledger.mjs <<'EOF'
        import { totalsOf } from './totals.mjs';

        export function ledgerRow(order) {
          const { subtotal, discount, shipping, tax, total } = totalsOf(order);
          return [order.id, subtotal - discount, shipping, tax, total].join(';');
        }
        EOF
      - |
        cat > test/totals.test.mjs <<'EOF'
        import assert from 'node:assert/strict';
        import { test } from 'node:test';
        import { totalsOf } from '../src/totals.mjs';

        test('shipping is free from 50.00 after the discount', () => {
          const lines = [{ cents: 2500, quantity: 2 }];
          assert.equal(totalsOf({ lines }).shipping, 0);
          assert.equal(totalsOf({ lines, discountPercent: 1 }).shipping, 495);
        });
        EOF
    result: { summary: Move the calculation of totals into totalsOf. }
reviewer:
  - result: { summary: The rules are unchanged and live in one place., verdict: pass, risk: low }
