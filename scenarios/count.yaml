# Nodes that do not know n count themselves in O(n²) rounds, whatever the adversary does.
trials: 3
algorithm: count
sweep:
  n: [8, 16, 32, 64, 128]
  adversary: [frontier, random-tree, spooling]
