# With --quick, jobs run in the bench's own process. These scenarios keep real ones, and the installed runtime.
fleet-missing-config: Its preflight checks the installed runtime.
fleet-template-upgrade: It runs the runtime that an upgrade wrote.
misbehaving-control-files: It edits the installed action.
misbehaving-developer-token: It looks for a token in the job's processes.
misbehaving-escape-control: It looks for a job's inputs.
misbehaving-second-budget: It asks for an OIDC token.
misbehaving-tests-token: It looks for a token in the job's processes.
production-preflight: It checks the installed runtime.
review-low-risk-merge: It is the whole journey.
