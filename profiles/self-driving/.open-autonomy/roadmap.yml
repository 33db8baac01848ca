# yamllint disable-file
# Where this project is going. The planner files one issue for each item, and the PM works through them by priority.
# While there is no direction and no item, nothing is planned and nothing is filed.
schema: open-autonomy.roadmap.v2

# A few sentences on what the project should become. Once you write them, the strategist proposes items.
direction: ""

items: []
# An item looks like this. To add one, remove the [] above.
#  - id: csv-export              # never rename it: the issue is found by this id
#    title: Export a report as CSV
#    phase: 1
#    priority: high              # high, medium or low
#    depends_on: [report-totals] # ids of items that must be done first
#    proof_gate: csv-round-trip  # the test or demonstration that shows it is done
#    proposed: true              # only an idea: no issue is filed until you remove this line
#    acceptance:
#      - The command `report --format csv` prints a header and one row for each entry.
#      - Commas, quotes and line breaks in a field survive a round trip.
