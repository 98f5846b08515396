n: 10000
algorithm: {name: tokens, k: 64, strategy: random}
adversary: random-path
