# Why queuing must copy requests: isolate starves a lone copy for ever, while queue1 finishes.
trials: 10
algorithm: {name: queue-no-copies, requests: {k: 1}}
sweep:
  n: [4, 8, 16, 32]
  algorithm.name: [queue-no-copies, queue1]
  adversary: [random-tree, isolate]
