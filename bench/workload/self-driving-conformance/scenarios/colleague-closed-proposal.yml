id: colleague-closed-proposal
description: A scheduled agent is told why its proposal was closed and what has landed since, and cannot propose it again.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    ci: { commands: ["true"] }
model:
  mentor:
    - { shell: ["echo Be brief. >> .codex/skills/pm/SKILL.md"], result: { summary: Ask for brevity. } }
    - require: ["owner: We like it long.", "Add the notes"]
      shell: ["echo Be brief. >> .codex/skills/pm/SKILL.md"]
      result: { summary: Ask for brevity. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: mentor
  - together:
      - comment: { item: 1, body: We like it long. }
      - close: { item: 1 }
  - push: { files: { notes.txt: "Notes.\n" }, message: Add the notes }
  - schedule: mentor
expect:
  pull_count: 1
  issue_count: 0
  model_runs: [{ agent: mentor, count: 2 }]
  decisions: [{ kind: publish/rejected, contains: "#1, which was closed" }]
