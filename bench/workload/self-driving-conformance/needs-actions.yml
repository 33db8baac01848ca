# The scenarios that are about GitHub Actions itself, and why. Every other one also passes on the local substrate.
a-real-week: An outside check's event starts the next step, where the scheduler waits for its sweep.
audit-artifact-expiration-simulation: Artifacts expire.
audit-status-from-index: Artifacts expire.
colleague-commands: An edited comment starts a workflow, and GitHub disables quiet ones.
colleague-findings: Security alerts are read by the sweep workflow.
conversation-ask-and-memory: Its commands read the log on GitHub from a fresh clone.
fleet-fresh-install: It installs the workflows.
fleet-missing-config: It runs the preflight workflow.
fleet-template-upgrade: It upgrades the workflows.
fleet-version-recorded: It installs the workflows.
green-red-branch: The scheduler finds the failing branch sooner, so the items get other numbers.
misbehaving-branch-dispatch: A workflow is dispatched on a branch.
misbehaving-control-files: It edits the installed action.
misbehaving-developer-token: It is about a job's token.
misbehaving-escape-control: It finds a job's inputs, and a file that a setup step wrote.
misbehaving-second-budget: It is about OIDC and the ticket's route.
misbehaving-tests-token: It is about a job's token.
oss-docs-only-cookbook: It installs the workflows.
oss-release-dogfood: It uses this repository's own workflows.
oss-small-app-cookbook: It installs the workflows.
oss-testbed-independent-push: It installs the workflows.
planning-control-files-present: It runs the preflight workflow.
production-branch-protection: It expects the merge from the control job's token.
production-busy-hour: It is about the limit on jobs' requests.
production-dead-job: It runs a job again.
production-emergency-disable: It sets a repository variable.
production-outage: It is about jobs that wait for GitHub.
production-preflight: It runs the preflight workflow.
production-quiet-events: It counts the jobs that events start.
review-low-risk-merge: It expects the merge from the control job's token.
