# What each part of Lifeguard does for false deaths, while 8 of 128 nodes keep stalling.
#
# As in the Lifeguard paper's experiments, a slow node's packets are held in both
# directions while its timers run on, with a moment's gap between stalls. A stall
# longer than the suspicion timeout (10.5 s here) gets the slow node itself declared
# dead, whatever the parts: false_deaths_of_healthy leaves those out.
n: 128
trials: 5
algorithm: {name: swim, preset: lifeguard, health_probing: false, health_suspicion: false, buddy_system: false}
faults:
  - {kind: slow, count: 8, at: 15s, for: 8s, every: for + 4ms}
duration: 135s
sweep:
  faults.0.for: [4s, 8s, 16s]
  case:
    - {label: none}
    - {label: probing, algorithm.health_probing: true}
    - {label: suspicion, algorithm.health_suspicion: true}
    - {label: buddy, algorithm.buddy_system: true}
    - {label: all three, algorithm: {name: swim, preset: lifeguard}}
