# Algorithm 1 under an adaptive adversary: k requests take 2nk rounds, or nk without the cancel phase.
#
# The round counts hold by construction. What the run shows is that the nodes,
# exchanging real messages, end every cycle with one unbroken queue.
trials: 5
algorithm:
  name: queue1
  requests: {pattern: concurrent, k: 8}
adversary: frontier
record: [nodes]   # nodes.csv has each node's successor and predecessor
sweep:
  n: [16, 32, 64, 128, 256]
  algorithm.cancel: [true, false]
