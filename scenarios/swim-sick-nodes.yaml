# Two sick nodes in 500 accuse healthy ones. nodes.csv shows who raised each false death.
#
# The sick nodes' traffic stalls for 80 s at a time. They go on probing, hear no
# answers, and release their verdicts on the cluster all at once.
n: 500
trials: 5
algorithm: swim
faults:
  - {kind: slow, count: 2, at: 10s, for: 80s, every: 81s}
duration: 5m
record: [nodes]
sweep:
  case:
    - {label: lan}
    - {label: without Lifeguard, algorithm: {name: swim, health_probing: false, health_suspicion: false, buddy_system: false}}
