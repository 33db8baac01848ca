# The scenarios that need only an issue and the PM's schedule.
- id: pm-clear-docs
  issue:
    title: Say in the README how to run the tests
    body: "Add this line at the end of README.md: Run the tests with `sh test.sh`."
  state: done
  evidence: [pm_triage/develop, publish/accepted, ci/passed, review/pass, merge_gate/merged, close/closed]
- id: pm-needs-info
  issue: { title: It does not work, body: I get an error sometimes. }
  state: input-required
  labels: [needs-info]
  evidence: [pm_triage/needs_info, escalation/needs-info]
- id: pm-blocking-visible
  issue: { title: Try the pause command, body: For operators only., labels: [manual-operator-test] }
  state: open
  evidence: [pm_triage/wait]
- id: governance-audit-only
  issue:
    title: Add an empty NOTES.md
    body: Create NOTES.md with the single line `# Notes`.
    labels: [agent-audit-only]
  state: ready
  evidence: [pm_triage/develop, dispatch/refused]
- id: governance-develop-only
  issue:
    title: Add a CONTRIBUTING.md
    body: Create CONTRIBUTING.md with the single line `Open an issue first.`
    labels: [agent-develop-only]
  state: input-required
  labels: [human-required]
  evidence: [ci/passed, review/pass, merge_gate/human_required]
