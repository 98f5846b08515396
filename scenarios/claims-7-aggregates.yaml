# Averages and replicas
trials: 20
sweep:
  n: [100, 1e3, 1e4, 1e5]
  case:
    - {label: "push-sum, ε = 1e-3", algorithm: {name: push-sum, epsilon: 1e-3}}
    - {label: "push-sum, ε = 1e-6", algorithm: {name: push-sum, epsilon: 1e-6}}
    - {label: "push-sum, ε = 1e-9", algorithm: {name: push-sum, epsilon: 1e-9}}
    - {label: whole states, trials: 1, algorithm: {name: anti-entropy, exchange: whole, items: 20, updates: 10}}
    - {label: digests, trials: 1, algorithm: {name: anti-entropy, exchange: digest, items: 20, updates: 10}}
quick: ["sweep.n=[100, 1e3, 1e4]", trials=10]
expect:
  - {claim: Push-sum conserves mass, source: &kempe "Kempe, Dobra and Gehrke, 2003", every: mass == 1, where: algorithm=push-sum}
  - {claim: It finds the average, source: *kempe, every: relative_error <= epsilon, where: algorithm=push-sum}
  - {claim: In O(log n + log 1/ε) rounds, source: *kempe, every: completed_at <= 3*(log2(n) + log2(1/epsilon)), where: algorithm=push-sum}
  - {claim: Digests cut redundant transfers, source: Introductions to gossip, mean: bits < 0.5, versus: case=whole states, where: case=digests}
plots:
  - {name: push-sum, y: completed_at, log: x, where: algorithm=push-sum, title: "Push-sum: rounds until all estimates agree"}
