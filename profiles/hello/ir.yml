# The smallest profile that does something: one agent, which is a script, so it needs no model and no proxy.
schema: autonomy.ir.v1
targets: [gh-actions, local]

agents:
  greeter:
    behavior: scripts/greeter.mjs
    # A comment needs tasks:converse. A label needs tasks:author.
    capabilities: [tasks:converse, tasks:author]
    timeout: 5
    triggers:
      - { event: issues, config: { types: [opened] } }
      # This makes `/agent greeter` a command.
      - { event: issue_comment, config: { types: [created] } }
      - { dispatch: true }
