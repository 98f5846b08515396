# What each part of Lifeguard does for false deaths, while 8 of 128 nodes keep stalling.
#
# As in the Lifeguard paper's experiments, a slow node's packets are held in both
# directions while its timers run on. Here that lasts 16 s, every 17 s.
n: 128
trials: 10
algorithm: {name: swim, preset: lifeguard, health_probing: false, health_suspicion: false, buddy_system: false}
faults:
  - {kind: slow, count: 8, at: 15s, for: 16s, every: 17s}
duration: 135s
sweep:
  case:
    - {label: none}
    - {label: probing, algorithm.health_probing: true}
    - {label: suspicion, algorithm.health_suspicion: true}
    - {label: buddy, algorithm.buddy_system: true}
    - {label: all three, algorithm: {name: swim, preset: lifeguard}}
