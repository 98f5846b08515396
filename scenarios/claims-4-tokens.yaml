# Many tokens, and counting
trials: 40
adversary: frontier
sweep:
  n: [32, 64, 128]
  case:
    - {label: phased, trials: 1, algorithm: {name: tokens, k: n}}
    - {label: "phased, interval 8", trials: 1, algorithm: {name: tokens, k: n}, adversary.interval: 8}
    - {label: "pipelined, interval 4", trials: 1, algorithm: {name: tokens, k: n, strategy: pipelined}, adversary.interval: 4}
    - {label: "pipelined, interval 16", trials: 1, algorithm: {name: tokens, k: n, strategy: pipelined}, adversary.interval: 16}
    - {label: random, algorithm: {name: tokens, k: n, strategy: random}}
    - {label: coded, algorithm: {name: tokens, k: n, strategy: coded}}
    - {label: "phased, free-edge", trials: 1, algorithm: {name: tokens, k: n, start: dense}, adversary: free-edge}
    - {label: "random, free-edge", trials: 1, algorithm: {name: tokens, k: n, start: dense, strategy: random}, adversary: free-edge, limit: n*k}
    - {label: "coded, free-edge", trials: 1, algorithm: {name: tokens, k: n, start: dense, strategy: coded}, adversary: free-edge, limit: 20*n}
    - {label: count, trials: 1, algorithm: count}
expect:
  - {claim: "Forwarding by phases takes about nk, at any interval", source: &klo "Kuhn, Lynch and Oshman, STOC 2010", every: completed_at ~ n*k, within: 5%, where: "case=phased|phased, interval 8"}
  - {claim: "Pipelining takes O(n + nk/T): about 4nk/interval", source: *klo, every: completed_at ~ 4*n*k/interval, within: 10%, where: strategy=pipelined}
  - {claim: Network coding takes O(n + k), source: &coding "Haeupler and Karger, arXiv 1104.2527", every: completed_at <= 2*(n + k), where: case=coded}
  - {claim: Coding at n = k = 32, source: &own A separate simulation, mean: completed_at ~ 51, within: 15%, where: [case=coded, n=32]}
  - {claim: Coding at n = k = 64, source: *own, mean: completed_at ~ 108, within: 15%, where: [case=coded, n=64]}
  - {claim: Coding at n = k = 128, source: *own, mean: completed_at ~ 208, within: 15%, where: [case=coded, n=128]}
  - claim: Random forwarding at n = k = 32
    source: *own
    mean: completed_at ~ 320
    within: 15%
    where: [case=random, n=32]
    differs: The mean of 2,000 runs is 390, and a third simulation agrees. Single runs scatter by 145, and the reference states no number of runs.
  - {claim: Random forwarding at n = k = 64, source: *own, mean: completed_at ~ 1230, within: 15%, where: [case=random, n=64]}
  - {claim: Random forwarding at n = k = 128, source: *own, mean: completed_at ~ 3080, within: 15%, where: [case=random, n=128]}
  - {claim: So forwarding grows faster than linearly, source: *coding, fit: completed_at, exponent: [1.2, 2], where: case=random}
  - claim: A strongly adaptive adversary holds forwarding to Ω(nk/log n)
    source: Dutta et al., arXiv 1112.0384
    every: completed_at >= n*k/log2(n)
    where: "case=phased, free-edge"
  - {claim: It stalls random forwarding and coding over GF(2), source: *own, status: incomplete, where: "case=random, free-edge|coded, free-edge"}
  - {claim: Nodes that do not know n can count themselves, source: *klo, every: count == n, where: case=count}
  - {claim: That takes O(n²) rounds, source: *klo, fit: completed_at, law: n^2, exponent: [1.9, 2.1], where: case=count}
plots:
  - {name: tokens, y: completed_at, log: xy, where: "case=phased|pipelined, interval 16|random|coded", title: n tokens against an adaptive path}
