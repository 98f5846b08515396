n: 10000
algorithm: {name: tokens, k: 128, strategy: coded}
adversary: random-path
