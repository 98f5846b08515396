# A node that only one peer can reach lives or dies by that peer being picked as a helper.
trials: 20
algorithm: swim
faults:
  - {kind: cut, nodes: [3], except: [0], at: 10s}
duration: 3m
sweep:
  n: [5, 10, 20, 50, 100]
