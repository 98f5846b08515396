# SWIM as published
trials: min(2000, 2e5/n)
algorithm: {name: swim, preset: paper}
faults: [{kind: crash, count: 1, at: 2s}]
sweep:
  n: [16, 64, 256, 1024, 4096]
  case:
    - {label: random targets, algorithm.targets: random}
    - {label: round-robin, algorithm.targets: round-robin}
    - {label: no crash, trials: 2, faults: [], duration: 60s}
    # Suspicions never expire here, so that every probe is of a member.
    - {label: lossy, trials: 4, faults: [], duration: 20s, network.loss: 2%, algorithm.suspicion_mult: 1000}
quick: ["trials=min(500, 5e4/n)", "sweep.n=[16, 64, 256, 1024]"]
expect:
  - claim: A crash is first probed in period 1/(1 - 1/e) = 1.58; for finite n, 1/(1 - (1 - 1/(n-1))^(n-1))
    source: &swim Das, Gupta and Motivala, DSN 2002
    mean: first_probe_period ~ 1/(1 - (1 - 1/(n-1))^(n-1))
    where: case=random targets
  - {claim: So the time to first suspicion does not grow with n, source: *swim, fit: first_suspect_s, exponent: [-0.05, 0.05], where: case=random targets}
  - {claim: Round-robin probes a crashed node within 2n - 1 periods, source: *swim, every: first_probe_period <= 2*n - 1, where: case=round-robin}
  - {claim: "Load is 2.0 messages a node a period, for any n", source: *swim, mean: packets_per_node_s * probe_interval ~ 2.00, where: case=no crash}
  - {claim: News of a crash spreads in O(log n) periods, source: *swim, fit: spread_s, law: log n, where: case=round-robin}
  - claim: A probe of a live member fails with chance (1 - q²)(1 - q⁴)ᵏ
    source: *swim
    # A probe that begins in the last period has not yet been judged.
    mean: false_suspicions / n / (duration/probe_interval - 1) ~ (1 - 0.98^2) * (1 - 0.98^4)
    where: [case=lossy, n=1024|4096]
plots:
  - {name: swim, y: spread_s, log: x, where: case=round-robin, y_label: first verdict to the last (s), title: "SWIM: news of a crash spreads in O(log n) periods of 2 s"}
