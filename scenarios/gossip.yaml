# A rumour reaches everyone in O(log n) rounds, by push, pull or both.
#
# The dashed lines are the leading terms of each mean; a constant remains.
trials: 30
algorithm: gossip
sweep:
  n: [10, 100, 1e3, 1e4, 1e5]
  algorithm.mode: [push, pull, push-pull]
