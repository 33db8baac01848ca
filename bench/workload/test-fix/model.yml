pm:
  - result:
      summary: The issue is clear and fits one pull request.
      effects:
        - type: triage
          item: 1
          outcome: develop
          reason: Both symptoms pass through merge in src/spans.mjs.
          acceptance:
            - The failing test passes unchanged, and the cause has a test.
  - result: { summary: Nothing needs a decision. }
developer:
  - shell:
      - |
        cat > src/spans.mjs <<'EOF'
        export function merge(spans) {
          const merged = [];
          for (const [start, end] of [...spans].sort((one, other) => one[0] - other[0])) {
            const last = merged.at(-1);
            if (last && start <= last[1]) last[1] = Math.max(last[1], end);
            else merged.push([start, end]);
          }
          return merged;
        }
        EOF
      - |
        cat > test/spans.test.mjs <<'EOF'
        import assert from 'node:assert/strict';
        import { test } from 'node:test';
        import { merge } from '../src/spans.mjs';

        test('orders by time, and keeps the end of an enclosing span', () => {
          assert.deepEqual(merge([[1020, 1080], [540, 720], [600, 630]]), [[540, 720], [1020, 1080]]);
        });
        EOF
    result: { summary: "Sort spans by number, and keep the later end when merging." }
reviewer:
  - result: { summary: The cause is fixed in merge and has a test., verdict: pass, risk: low }
