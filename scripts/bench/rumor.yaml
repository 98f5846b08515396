n: 1e6
trials: 10
algorithm: rumor
