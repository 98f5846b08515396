# Electing the least UID on static shapes takes as many rounds as node 0 is far from the farthest node.
algorithm: min-flood
adversary: static
sweep:
  n: [16, 64, 256, 1024]
  adversary.graph: [path, ring, grid, hypercube]
