strategist:
  - shell:
      - |
        grep -v '^items:' .open-autonomy/roadmap.yml > roadmap.new && mv roadmap.new .open-autonomy/roadmap.yml
        cat >> .open-autonomy/roadmap.yml <<'EOF'
        items:
          - id: count-input
            title: Count the words of standard input
            phase: 1
            priority: high
            proof_gate: counts-piped-text
            acceptance:
              - Piped text gives its ten most frequent words, with ties in alphabetical order.
          - id: files-and-top
            title: Read files, and take --top
            phase: 2
            priority: medium
            depends_on: [count-input]
            proof_gate: counts-files
            acceptance:
              - Named files are counted together, and --top limits the lines.
              - A wrong argument or an unreadable file exits 2 with one line.
        EOF
    result: { summary: "Plan the word counter in two steps. The repository has no code yet." }
  - result: { summary: The roadmap covers the direction. }
strategy_reviewer:
  - result: { summary: Both items follow from the direction and can be checked., verdict: pass, risk: low }
planner:
  - result:
      summary: Filed both items.
      effects:
        - type: create_issue
          roadmap_item: count-input
          title: Count the words of standard input
          body: There is no code yet. Put the counting in src/count.mjs and the command in src/cli.mjs.
        - type: create_issue
          roadmap_item: files-and-top
          title: Read files, and take --top
          body: Extend src/cli.mjs with arguments and their errors.
  - result: { summary: Every item has its issue. }
pm:
  - result:
      summary: The first item can start.
      effects:
        - { type: triage, item: 2, outcome: develop, reason: It depends on nothing. }
  - result:
      summary: The second item can start.
      effects:
        - { type: triage, item: 3, outcome: develop, reason: The counting is merged. }
  - result: { summary: Nothing needs a decision. }
developer:
  - shell:
      - |
        mkdir -p src test
        cat > src/count.mjs <<'EOF'
        export function report(text, top) {
          const counts = new Map();
          for (const word of text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
          return [...counts]
            .sort((one, other) => other[1] - one[1] || one[0].localeCompare(other[0], 'en'))
            .slice(0, top)
            .map(([word, count]) => `${count} ${word}\n`)
            .join('');
        }
        EOF
        cat > src/cli.mjs <<'EOF'
        import { readFileSync } from 'node:fs';
        import { report } from './count.mjs';

        process.stdout.write(report(readFileSync(0, 'utf8'), 10));
        EOF
        cat > test/cli.test.mjs <<'EOF'
        import assert from 'node:assert/strict';
        import { spawnSync } from 'node:child_process';
        import { test } from 'node:test';

        const run = (input, ...args) => spawnSync(process.execPath, ['src/cli.mjs', ...args], { input, encoding: 'utf8' });

        test('counts piped text', () => {
          assert.equal(run('b a B c').stdout, '2 b\n1 a\n1 c\n');
        });
        EOF
    result: { summary: Count the words of standard input. }
  - shell:
      - |
        cat > src/cli.mjs <<'EOF'
        import { readFileSync } from 'node:fs';
        import { parseArgs } from 'node:util';
        import { report } from './count.mjs';

        try {
          const { values, positionals } = parseArgs({ allowPositionals: true, options: { top: { type: 'string', default: '10' } } });
          if (!/^[1-9]\d*$/.test(values.top)) throw new Error('--top takes a whole number above 0');
          const sources = positionals.length > 0 ? positionals : [0];
          process.stdout.write(report(sources.map((source) => readFileSync(source, 'utf8')).join('\n'), Number(values.top)));
        } catch (error) {
          console.error(`wordcount: ${error.message.split('\n')[0]}`);
          process.exitCode = 2;
        }
        EOF
        cat >> test/cli.test.mjs <<'EOF'

        test('limits the lines, and refuses a missing file', () => {
          assert.equal(run('b a b', '--top', '1').stdout, '2 b\n');
          assert.equal(run('', 'missing.txt').status, 2);
          assert.equal(run('', '--top', '0').status, 2);
        });
        EOF
        printf '\n    node src/cli.mjs [--top N] [FILE...]\n' >> README.md
    result: { summary: "Read files, and take --top." }
reviewer:
  - result: { summary: The acceptance criteria are met and tested., verdict: pass, risk: low }
