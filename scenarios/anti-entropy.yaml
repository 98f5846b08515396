# Replicas under continuing updates: digests converge as fast as whole states, for a fraction of the bytes.
n: 100
trials: 5
algorithm: {name: anti-entropy, updates: 200, update_rate: 2}
sweep:
  algorithm.items: [10, 100, 1000]
  algorithm.exchange: [whole, digest]
