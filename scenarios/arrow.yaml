# The arrow protocol beats queue1 on a static tree, and loses requests once the tree is rewired.
trials: 10
algorithm: {name: arrow, requests: {pattern: sequential, k: 8}}
sweep:
  n: [16, 32, 64, 128]
  algorithm.name: [arrow, queue1]
  adversary: [{name: static, graph: tree, label: static tree}, random-tree]
