# Distributed queuing: the two bounds
trials: 3
adversary: {name: frontier, interval: 1}
algorithm: {name: queue1, requests: {k: 32}}
sweep:
  n: [64, 128, 256, 512]
  algorithm.requests.pattern: [concurrent, sequential, dynamic]
  case:
    - {label: queue1}
    - {label: "queue1, no cancel phase", algorithm.cancel: false}
    - {label: "queue2, T = 4", algorithm.name: queue2, algorithm.T: 4, adversary.interval: 8}
    - {label: "queue2, T = 16", algorithm.name: queue2, algorithm.T: 16, adversary.interval: 32}
quick: [trials=1, "sweep.n=[64, 128, 256]"]
expect:
  - {claim: "Every request joins one unbroken queue, whatever the workload", source: &paper "Sharma and Busch, arXiv 1310.4906", every: served == k}
  - {claim: Algorithm 1 takes 2nk rounds, source: *paper, every: completed_at == 2*n*k, where: [case=queue1, pattern=concurrent|sequential]}
  - {claim: And nk without its cancel phase, source: *paper, every: completed_at == n*k, where: [cancel=false, pattern=concurrent|sequential]}
  - {claim: With dynamic requests it is busy for O(nk) rounds, source: *paper, every: busy_rounds <= 2*n*k, where: [algorithm=queue1, pattern=dynamic]}
  - {claim: "So for fixed k, it is linear in n", source: *paper, fit: completed_at, law: n, exponent: [0.95, 1.05], where: [case=queue1, pattern=concurrent]}
  - claim: Algorithm 2 serves concurrent requests in O(n + nk/T) rounds
    source: *paper
    every: completed_at == ceil(k/T) * 2*T * ceil(n/T)
    where: [algorithm=queue2, pattern=concurrent]
  - claim: Sequential requests have α = 1, and gain nothing from it
    source: *paper
    every: completed_at == k * 2*T * ceil(n/T)
    where: [algorithm=queue2, pattern=sequential]
  - claim: In general it is busy for O(n + nk/min(α, T)) rounds
    source: *paper
    every: busy_rounds <= 2*n + 2*n*k/min(alpha, T)
    where: algorithm=queue2
  - {claim: "Messages have O(log n) bits, beside a 32-bit round", source: *paper, every: bits/messages <= 34 + 2*log2(n)}
plots:
  - name: queuing
    y: completed_at
    where: pattern=concurrent
    log: xy
    bounds: theory
    title: "Queuing 32 concurrent requests against an adaptive adversary"
