# Push-sum finds an average in O(log n + log 1/ε) rounds. Under loss it agrees on a wrong one.
trials: 10
algorithm: push-sum
sweep:
  n: [100, 1000, 10000]
  network.loss: [0, 5%]
