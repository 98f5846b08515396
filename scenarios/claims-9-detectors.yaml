# memberlist, Lifeguard and heartbeats
trials: 200
n: 16
algorithm: swim
faults: [{kind: crash, count: 1, at: 30s}]
sweep:
  case:
    - {label: lan}
    - {label: lan 256, n: 256, trials: 30}
    - {label: lossy, algorithm.disable_tcp_pings: true, network.loss: 10%, faults: [], duration: 10m, trials: 20}
    - &stalls
      label: none
      n: 128
      trials: 10
      algorithm: {name: swim, preset: lifeguard, health_probing: false, health_suspicion: false, buddy_system: false}
      faults: [{kind: slow, count: 8, at: 15s, for: 8s, every: for + 4ms}]
      duration: 135s
    - {<<: *stalls, label: probing, algorithm.health_probing: true}
    - {<<: *stalls, label: suspicion, algorithm.health_suspicion: true}
    - {<<: *stalls, label: buddy, algorithm.buddy_system: true}
    - {<<: *stalls, label: all three, algorithm: {name: swim, preset: lifeguard}}
    - {label: heartbeat, n: 100, trials: 1, algorithm: heartbeat, faults: [], duration: 30s}
    - {label: membership, n: 100, trials: 1, algorithm: membership, faults: [], duration: 30s}
    - {label: cassandra, trials: 20, algorithm: {name: heartbeat, detector: cassandra}, faults: [{kind: crash, count: 1, at: 10m}]}
expect:
  - {claim: "First verdict at n = 16, LAN preset", source: &real Measured on hashicorp/memberlist v0.7.0, mean: first_dead_s ~ 6.64, error: 0.06, where: case=lan}
  - {claim: From there to the last verdict, source: *real, mean: spread_s ~ 0.200, error: 0.006, where: case=lan}
  - {claim: A confirmed suspicion lasts 4 log₁₀ n periods, source: *real, mean: first_dead_s - first_suspect_s ~ 9.632, where: case=lan 256}
  - {claim: "Packets a node a second at 10% loss, without TCP pings", source: *real, mean: packets_per_node_s ~ 5.15, within: 5%, where: case=lossy}
  - {claim: Lifeguard cuts false deaths at least tenfold, source: &lifeguard "Dadgar, Phillips and Currey, arXiv 1707.00788", mean: false_deaths <= 0.1, versus: case=none, where: case=all three}
  - &ratio
    claim: Its three parts leave 1.5% of healthy nodes' false deaths
    source: *lifeguard
    mean: false_deaths_of_healthy ~ 0.015
    versus: case=none
    where: case=all three
    differs: The published ratios are totals over stalls from 128 ms to 32 s with 1 to 32 slow nodes; this is one such setting.
  - {<<: *ratio, claim: Local-health probing alone leaves 68%, mean: false_deaths_of_healthy ~ 0.68, where: case=probing}
  - {<<: *ratio, claim: Local-health suspicion alone leaves 3.0%, mean: false_deaths_of_healthy ~ 0.030, where: case=suspicion}
  - {<<: *ratio, claim: The buddy system alone leaves 94%, mean: false_deaths_of_healthy ~ 0.94, where: case=buddy}
  - {claim: All-to-all heartbeats cost n - 1 messages a node, source: &folk Introductions to failure detection, every: packets_per_node_s == n - 1, where: case=heartbeat}
  - {claim: "Gossiped tables cost a constant: three messages to about one peer", source: &cassandra Apache Cassandra, every: packets_per_node_s ~ 3*(1 + 3/n), within: 3%, where: case=membership}
  - {claim: "Phi 8 convicts after 18.42 mean intervals, from a last beat half an interval before the crash", source: *cassandra, mean: dead_p50_s + 0.5 ~ 18.42, where: case=cassandra}
plots:
  - {name: lifeguard, y: false_deaths, x: case, where: case=none|probing|suspicion|buddy|all three, log: none, x_label: parts of Lifeguard, title: "Eight of 128 nodes stall for 8 s at a time"}
