# Distributed queuing: what cannot work, and where the paper's prose fails
trials: 10
n: 6
adversary: {name: static, graph: path}
sweep:
  case:
    - {label: no copies, algorithm: queue-no-copies, adversary: isolate}
    - {label: no copies on random trees, algorithm: queue-no-copies, adversary: random-tree}
    - {label: queue1, algorithm: queue1, adversary: isolate}
    - {label: quiet, algorithm: {name: queue1, termination: quiet, requests: {k: 3}}}
    - {label: quiet and late, algorithm: {name: queue1, termination: quiet, requests: [{node: 5, at: 2}]}}
    - {label: compete, algorithm: {name: queue2, T: 2, late_requests: compete, requests: &late [{node: 1, at: 0}, {node: 5, at: 10}]}}
    - {label: wait, algorithm: {name: queue2, T: 2, requests: *late}}
    - label: compete at random
      n: 12
      trials: 500
      algorithm: {name: queue2, T: 3, late_requests: compete, requests: &random {pattern: dynamic, k: 6, rate: 0.1}}
    - {label: wait at random, n: 12, trials: 500, algorithm: {name: queue2, T: 3, requests: *random}}
    - label: interval T
      n: 4
      algorithm: {name: queue2, T: 4, head: 1, requests: {k: 3}}
      adversary: {name: trace, file: four-interval.csv, interval: 4, at_end: hold}
    - {label: arrow, n: 64, algorithm: {name: arrow, requests: [{node: 40}]}}
    - {label: arrow rewired, n: 64, algorithm: {name: arrow, requests: {k: 8}}, adversary: random-path}
expect:
  - {claim: "Without copies of requests, an adversary can stop all queuing", source: &paper "Sharma and Busch, arXiv 1310.4906", every: served == 0, where: case=no copies}
  - {claim: The same algorithm finishes on random trees, source: &own This project, status: ok, where: case=no copies on random trees}
  - {claim: Algorithm 1 finishes against that adversary, source: *paper, status: ok, where: case=queue1}
  - {claim: Its rule of 2n quiet rounds ends a run 3n rounds later, source: *paper, every: rounds == completed_at + 3*n, where: case=quiet}
  - {claim: That rule can lose a request, source: *own, status: violation, detail: 1 of 1 requests unserved, where: case=quiet and late}
  - {claim: Algorithm 2's batch rule breaks if a request is issued in mid-cycle, source: *own, status: violation, detail: "round 11: two tails", where: case=compete}
  - {claim: It holds if such a request waits, source: *own, every: completed_at == 24, where: case=wait}
  - {claim: About half of random workloads break it (245 of 500), source: A separate simulation, mean: violation ~ 0.49, error: 0.022, where: case=compete at random}
  - {claim: None does if late requests wait, source: *own, status: ok, where: case=wait at random}
  - {claim: T-interval connectivity is not enough for batches of T, source: *own, status: violation, detail: "round 7: two tails", where: case=interval T}
  - {claim: On a static tree the arrow protocol costs the tree distance, source: Demmer and Herlihy, every: messages == 40, where: case=arrow}
  - {claim: Under rewiring it loses requests, source: *own, every: unserved > 0, where: case=arrow rewired}
plots:
  - {name: impossibility, y: served, x: case, where: case=no copies|no copies on random trees|queue1, y_label: requests served, x_label: "algorithm, against isolate unless stated", title: One request among six nodes}
