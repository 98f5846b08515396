# How long may a node pause before it flaps, with and without Lifeguard?
#
# Four nodes freeze once a minute, as in a long garbage collection.
n: 100
trials: 10
algorithm: swim
faults:
  - {kind: pause, count: 4, at: 10s, over: 20s, for: 5s, every: 60s}
duration: 5m
sweep:
  case:
    - {label: lan}
    - {label: without Lifeguard, algorithm: {name: swim, health_probing: false, health_suspicion: false, buddy_system: false}}
  faults.0.for: [4s, 8s, 10s, 12s, 16s, 24s]
