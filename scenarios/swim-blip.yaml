# All of one node's links are cut for a while: is it evicted, and does it come back?
#
# missing_pairs above 0 means that the views still disagree at the end.
n: 16
trials: 30
algorithm: swim
faults:
  - {kind: partition, count: 1, at: 10s, for: 3s}
duration: 400s
sweep:
  faults.0.for: [3s, 5s, 10s, 60s, 120s, 180s]
