pm:
  - result:
      summary: The issue is clear and fits one pull request.
      effects:
        - type: triage
          item: 1
          outcome: develop
          reason: The options belong in src/cli.mjs, and the formats in src/report.mjs.
          acceptance:
            - Date filters and CSV output behave as the issue says, with tests.
  - result: { summary: Nothing needs a decision. }
developer:
  - shell:
      - |
        cat >> src/report.mjs <<'EOF'

        export function between(entries, { from, to }) {
          return entries.filter(({ date }) => date >= (from ?? date) && date <= (to ?? date));
        }

        export function csv(entries) {
          const field = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
          const rows = entries.map((entry) => [entry.date, entry.category, entry.note ?? '', formatCents(entry.cents)]);
          return [['date', 'category', 'note', 'amount'], ...rows].map((row) => `${row.map(field).join(',')}\n`).join('');
        }
        EOF
      - |
        cat > src/cli.mjs <<'EOF'
        import { readFileSync } from 'node:fs';
        import { parseArgs } from 'node:util';
        import { between, csv, select, table } from './report.mjs';

        const FORMATS = { table, csv };
        const text = { type: 'string' };

        function checkDay(option, day) {
          // Date moves 30 February into March, so the day has to survive a round trip.
          if (day !== undefined && new Date(`${day}T00:00:00Z`).toJSON()?.slice(0, 10) !== day) {
            throw new Error(`${option} takes a day that exists, as YYYY-MM-DD`);
          }
        }

        try {
          const { values, positionals } = parseArgs({
            allowPositionals: true,
            options: { category: text, from: text, to: text, format: { ...text, default: 'table' } },
          });
          if (positionals.length !== 1) throw new Error('name one file of expenses');
          checkDay('--from', values.from);
          checkDay('--to', values.to);
          if (values.from > values.to) throw new Error('--from is after --to');
          if (!Object.hasOwn(FORMATS, values.format)) throw new Error('--format takes table or csv');
          const entries = JSON.parse(readFileSync(positionals[0], 'utf8'));
          process.stdout.write(FORMATS[values.format](select(between(entries, values), values)));
        } catch (error) {
          console.error(`expenses: ${error.message}`);
          process.exitCode = 2;
        }
        EOF
      - |
        cat >> test/cli.test.mjs <<'EOF'

        test('exports a range as CSV', () => {
          assert.equal(
            run('--format', 'csv', '--from', '2024-01-01', '--to', '2024-03-31').stdout,
            'date,category,note,amount\n2024-01-01,office,"27"" monitor",219.00\n2024-03-31,travel,"Train, return",84.50\n',
          );
        });

        test('refuses a day that does not exist', () => {
          assert.equal(run('--to', '2024-02-30').status, 2);
        });
        EOF
      - |
        cat >> README.md <<'EOF'

        `--from YYYY-MM-DD` and `--to YYYY-MM-DD` keep a range of days, both included. `--format csv` prints CSV.
        EOF
    result: { summary: "Add --from, --to and --format csv to the report." }
reviewer:
  - result: { summary: Both options are built and tested., verdict: pass, risk: low }
