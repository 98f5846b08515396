# A partition that outlasts the tombstones never heals, unless something reconnects.
#
# The network is whole again after 10 minutes. memberlist alone has forgotten the
# other side by then; Serf, on top of it, keeps trying failed nodes.
n: 40
trials: 5
algorithm: swim
faults:
  - {kind: partition, fraction: 50%, at: 10s, for: 10m}
duration: 15m
sweep:
  algorithm.reconnect_interval: [0s, 30s]
