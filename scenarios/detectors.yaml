# Heartbeats, gossiped tables and SWIM on one scale: load, time to detect a crash, and mistakes.
trials: 5
network: {latency: {distribution: exponential, mean: 10ms}, loss: 5%}
faults:
  - {kind: crash, count: 1, at: 60s}
duration: 2m
sweep:
  n: [16, 32, 64, 128]
  algorithm:
    - {name: heartbeat, label: heartbeat, detector: {name: timeout, timeout: 3.5s}}
    - {name: membership, label: membership, detector: cassandra}
    - {name: swim, label: swim}
