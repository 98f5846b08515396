# A node that can send but not receive, and one that can receive but not send.
n: 100
trials: 10
algorithm: swim
faults:
  - {kind: cut, nodes: [7], at: 10s}
duration: 3m
sweep:
  faults.0.direction: [in, out]
