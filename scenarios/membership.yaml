# Cassandra's gossip and detector: a 10 s pause goes unnoticed, and a 20 s one convicts.
n: 20
trials: 10
algorithm: {name: membership, detector: cassandra}
faults:
  - {kind: pause, count: 1, at: 2m, for: 10s}
duration: 3m
sweep:
  faults.0.for: [10s, 15s, 20s, 25s, 30s]
