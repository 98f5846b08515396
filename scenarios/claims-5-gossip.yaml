# Gossip on the complete graph
trials: min(2000, 2e7/n)
algorithm: gossip
sweep:
  n: [10, 100, 1e3, 1e4, 1e5, 1e6]
  case:
    - {label: push, algorithm.mode: push}
    - {label: pull, algorithm.mode: pull}
    - {label: push-pull, algorithm.mode: push-pull}
    - {label: "push, half the calls lost", network.loss: 50%}
quick: ["trials=min(500, 2e6/n)", "sweep.n=[10, 100, 1e3, 1e4, 1e5]"]
expect:
  - {claim: A rumour reaches everyone in O(log n) rounds, source: &doerr "Doerr and Kostrygin, arXiv 2303.11150", fit: completed_at, law: log n}
  - {claim: Push takes log₂ n + ln n + 1.18, source: "Pittel; the constant from a separate simulation", mean: completed_at - log2(n) - ln(n) ~ 1.18, where: [case=push, n=1e4|1e5|1e6]}
  - {claim: Pull takes log₂ n + log₂ ln n + O(1), source: *doerr, mean: abs(completed_at - theory) <= 2, where: case=pull}
  - {claim: Push-pull takes log₃ n + log₂ ln n + O(1), source: *doerr, mean: abs(completed_at - theory) <= 2, where: case=push-pull}
  - claim: If calls succeed with chance p, push takes log₁₊ₚ n + (ln n)/p + O(1)
    source: *doerr
    mean: completed_at ~ ln(n)/ln(1.5) + ln(n)/0.5
    within: 10%
    where: [loss=0.5, n=1e3|1e4|1e5|1e6]
  - {claim: Push at n = 1000, source: &own "A separate simulation, 20,000 runs", mean: completed_at ~ 18.04, error: 0.009, where: [case=push, n=1000]}
  - {claim: Pull at n = 1000, source: *own, mean: completed_at ~ 13.77, error: 0.009, where: [case=pull, n=1000]}
  - {claim: Push-pull at n = 1000, source: *own, mean: completed_at ~ 9.15, error: 0.004, where: [case=push-pull, n=1000]}
  - {claim: A node's load in a round does not grow with n, source: &folk Introductions to gossip, every: messages/n/rounds <= 2}
  - claim: An update reaches 1,000 nodes in roughly a dozen rounds
    source: *folk
    mean: completed_at ~ 12
    where: [case=push, n=1000]
    differs: Doubling takes 10 rounds, but reaching the last few nodes by push takes ln n more. A dozen lies between pull and push-pull.
plots:
  - {name: gossip, y: completed_at, log: x, bounds: theory, where: case=push|pull|push-pull, title: "Gossip on the complete graph takes O(log n) rounds"}
