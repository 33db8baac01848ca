id: audit-index-build
description: The records of a merge can be found by issue, pull request, run and commit.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: One issue is triaged.
        effects: [{ type: triage, item: 1, outcome: develop, reason: "One line in the README." }]
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - schedule: pm
  - cli:
      args: [report, --index]
      output:
        contains: "{{head:2}}"
        matches: '"issue": \{\s+"1": \[[^}]+\},\s+"pr": \{\s+"2": \[[^}]+\},\s+"run": \{\s+"\d+": \['
  - cli:
      {
        args: [why, "2"],
        output: { contains: ["#1 is done", "pm_triage: develop", "merge_gate: merged"], absent: WARNING },
      }
  - cli: { args: [why, "{{head:2}}", --json], output: { contains: ['"stage": "review"', '"tampering": []'] } }
  - shell:
      {
        run: "git push -q --force origin $(git commit-tree -m Tidy origin/agent-sessions^{tree}):refs/heads/agent-sessions",
      }
  - cli: { args: [why, "1"], exit_code: 1, output: { contains: The log was rewritten } }
expect:
  issues:
    1: { state: closed }
