n: 16
trials: 100000
algorithm: gossip
