# The profile that `open-autonomy conformance` runs. Each agent is there to show one thing about a runner.
schema: autonomy.ir.v1
targets: [gh-actions, local]

agents:
  plain:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers: [{ dispatch: true }]
  able:
    behavior: scripts/probe.mjs
    capabilities: [tasks:converse, tasks:author, agent:launch, agent:list, agent:update, agent:cancel]
    triggers: [{ dispatch: true }]
  proposer:
    behavior: scripts/probe.mjs
    capabilities: [code:propose]
    review: judge
    triggers: [{ dispatch: true }]
  judge:
    behavior: scripts/probe.mjs
    capabilities: [code:review]
    triggers: [{ dispatch: true }]
  launched:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers: [{ dispatch: true }]
  queued:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers: [{ dispatch: true }]
  slow:
    behavior: scripts/probe.mjs
    capabilities: []
    timeout: 1
    triggers: [{ dispatch: true }]
  spender:
    behavior: spender
    capabilities: []
    triggers: [{ dispatch: true }]
  ticker:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers: [{ cron: "0 0 1 1 *" }]
  labelled:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers: [{ event: issues, config: { types: [labeled], labels: [probe] } }]
  pushed:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers: [{ event: push }]
  commanded:
    behavior: scripts/probe.mjs
    capabilities: []
    triggers:
      - event: issue_comment
        params:
          { REF: subject.ref, ACTOR: subject.actor, ROLE: subject.actorRole, TEXT: subject.text, KIND: trigger.kind }

policy:
  maxConcurrent: 2
  box:
    ci: { commands: ["true"] }
    model: { harness: builtin }
    budget: { max_requests: 2 }
