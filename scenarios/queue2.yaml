# Algorithm 2 pipelines T requests a cycle, so a more stable graph is proportionally faster.
#
# T is half the adversary's interval. Above interval 1, two backbones overlap,
# so the graph also has nearly twice the edges.
trials: 5
algorithm:
  name: queue2
  requests: {pattern: concurrent, k: n/2}
adversary: random-tree
sweep:
  n: [32, 64, 128, 256]
  adversary.interval: [1, 4, 16]
