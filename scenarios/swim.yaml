# SWIM as published: load and time to first suspicion do not grow with n; the verdict takes log n.
trials: 30
algorithm: {name: swim, preset: paper}
network: {latency: 1ms}
faults:
  - {kind: crash, count: 1, at: 10s}
sweep:
  n: [16, 64, 256, 1024]
