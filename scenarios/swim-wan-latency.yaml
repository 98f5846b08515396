# LAN settings over WAN latency: probes begin to fail as the round trip nears the probe interval.
n: 100
trials: 5
algorithm: swim
network:
  latency: {distribution: lognormal, mean: 50ms, sd: mean/2}
  loss: 1%
duration: 5m
sweep:
  network.latency.mean: [50ms, 100ms, 200ms, 300ms, 400ms]
  algorithm.preset: [lan, wan]
