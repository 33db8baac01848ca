name: open-autonomy
description: One step of an open-autonomy workflow
inputs:
  step:
    description: admit, work, apply, verify, report, control or preflight
    required: true
  agent:
    description: The agent that the workflow belongs to
  token:
    description: The job's token
    required: true
  variables:
    description: The variables that this step reads, as JSON
  admission:
    description: The output of admit
  ticket:
    description: The output of admit
  model_key:
    description: "The provider's key, with model_access: key"
  model_key_name:
    description: The secret that it comes from
  outcome:
    description: The result of the job before
outputs:
  admitted:
    description: true when the agent may run
  admission:
    description: The item and commits that the run is bound to
  ticket:
    description: With the pad in the admission's record, it can be traded once for the run's model token
runs:
  using: node24
  main: index.cjs
