# SWIM on a path that is rewired every round: it works if packets are routed, and collapses if they are not.
#
# Under direct delivery a packet to a non-neighbour is lost, so nearly every
# probe fails. Nobody crashes here: every death is a false one.
trials: 10
algorithm: {name: swim, preset: paper, probe_timeout: 2*n, probe_interval: 6*n}
adversary: random-path
network: {round: 10ms}
duration: 50*probe_interval
sweep:
  n: [16, 32, 64]
  network.delivery: [routed, direct]
