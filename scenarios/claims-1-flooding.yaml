# Flooding in dynamic networks
trials: 200
algorithm: flood
sweep:
  n: [16, 32, 64, 128, 256, 512, 1024]
  case:
    - {label: frontier, adversary: frontier, trials: 3}
    - {label: spooling, adversary: spooling, trials: 3}
    - {label: spooling with noise, adversary: {name: spooling, noise: 1}}
    - {label: edge-markov, adversary: {name: edge-markov, birth: 1/n}}
    - {label: random-path, adversary: random-path}
quick: [trials=40]
expect:
  - claim: One token floods any 1-interval connected graph within n - 1 rounds
    source: &klo Kuhn, Lynch and Oshman, STOC 2010
    every: completed_at <= n - 1
    where: case=frontier|spooling|spooling with noise|random-path
  - {claim: An adaptive path forces exactly n - 1, source: *klo, every: completed_at == n - 1, where: case=frontier}
  - {claim: So flooding is linear at worst, source: *klo, fit: completed_at, law: n, exponent: [0.95, 1.05], where: case=frontier}
  - {claim: A fresh random path is an easy case at n = 64, source: &own A separate simulation, mean: completed_at ~ 5.7, where: [case=random-path, n=64]}
  - {claim: And at n = 1024, source: *own, mean: completed_at ~ 8.8, where: [case=random-path, n=1024]}
  - {claim: "The spooling graph has diameter 3, yet takes n - 1 rounds", source: &noise Dinitz et al. on smoothed analysis, every: completed_at == n - 1, where: case=spooling}
  - claim: One random edge change a round cuts that to about n^(2/3), up to a logarithm
    source: *noise
    fit: completed_at
    exponent: [0.55, 0.85]
    where: case=spooling with noise
  - claim: Edge-Markovian graphs flood in O(log n / log(1 + np)), here with np = 1
    source: Clementi et al.
    fit: completed_at
    law: log n
    where: case=edge-markov
plots:
  - {name: flooding, y: completed_at, log: xy, bounds: n - 1, title: "Flooding one token: the adversary decides between n and log n"}
