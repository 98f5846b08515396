# A timeout tuned on a calm link makes mistakes on a jittery one; phi adapts.
n: 8
trials: 10
algorithm: heartbeat
network:
  latency: {distribution: lognormal, mean: 100ms, sd: 10ms}
faults:
  - {kind: crash, count: 1, at: 10m}
sweep:
  network.latency.sd: [10ms, 25ms, 50ms, 100ms]
  algorithm.detector:
    - {name: timeout, label: timeout 1.1 s, timeout: 1.1s}
    - {name: phi, label: phi 8, model: normal, threshold: 8, min_stddev: 10ms}
