# Tune 2,000 nodes: suspicion_mult trades false deaths against the time to detect a crash.
#
# Describe your own trouble in the faults. Here, 1% of packets are lost, and ten
# nodes stall for 15 s every two minutes.
n: 2000
trials: 4
algorithm: swim
network: {latency: 1ms, loss: 1%}
faults:
  - {kind: crash, count: 2, at: 30s, over: 60s}
  - {kind: pause, count: 10, over: 100s, for: 15s, every: 2m}
duration: 4m
sweep:
  algorithm.suspicion_mult: [2, 3, 4, 5, 6]
