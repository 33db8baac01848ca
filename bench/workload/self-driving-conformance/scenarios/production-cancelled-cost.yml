id: production-cancelled-cost
description: A cancelled run is charged what the meter knows, and not its whole budget.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["true"] }
model:
  developer:
    - {
        shell: ["echo Usage >> README.md"],
        usage: { input_tokens: 20000, output_tokens: 1000 },
        result: { summary: Done. },
      }
steps:
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
    during: developer
  - comment: { item: 1, body: /agent cancel }
  - cli: { args: [report], output: { matches: 'Cost: \$0\.' } }
expect:
  pull_count: 0
  budgets: [{ open: false, usd_cents: { max: 50 }, count: 1 }]
