# Queuing, gossip and SWIM side by side, on 1-interval and 16-interval connected paths.
#
# The time scale is pinned: a round is 10 ms, and a message crosses one edge a
# round. Each algorithm does its own job, so compare the growth, not the height:
# the queues order n/2 requests, gossip spreads one rumour, and SWIM has every
# node learn of one crash.
#
# The adversary draws a new random path every `interval` rounds. With an interval
# above 1 the old and the new path overlap, which nearly doubles the edges.
trials: 10
network: {round: 10ms}
adversary: random-path
sweep:
  n: [16, 32, 64, 128]
  case:
    - {label: queue1, algorithm: {name: queue1, requests: {k: n/2}}}
    - {label: queue2, algorithm: {name: queue2, requests: {k: n/2}}}   # batches of interval/2
    - {label: gossip, algorithm: {name: gossip, mode: push-pull}}
    # SWIM's packets are routed along the path, up to n-1 hops each way. So a
    # ping may take 2n rounds, and a ping through a helper 4n more. With shorter
    # timeouts, or `delivery: direct`, live nodes are declared dead: see swim-direct.
    - label: swim
      algorithm: {name: swim, preset: paper, probe_timeout: 2*n, probe_interval: 6*n}
      faults: [{kind: crash, count: 1}]
  adversary.interval: [1, 16]
