name: format-1
seed: 1
trials: 3
algorithm: {name: gossip, mode: push-pull, fanout: 1}
adversary:
  name: trace
  file: inputs/contacts.csv
  bin: 20s
  time_unit: s
  at_end: stop
  shuffle: none
record: [nodes]
sweep: {network.loss: [5%, 10%, 20%]}
expect: [{every: informed >= 1}]
fits: [{metric: messages}]
plots: [{name: reach, y: informed}]
network: {latency: {distribution: constant}, delivery: routed}
