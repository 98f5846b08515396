# n tokens against an adaptive path: network coding takes O(n) rounds, where forwarding takes far more.
#
# A coded message carries a k-bit header, so look at `bits` as well as rounds.
trials: 10
algorithm: tokens
adversary: frontier
sweep:
  n: [16, 32, 64, 128]
  algorithm.strategy: [phased, random, coded]
