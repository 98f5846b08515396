n: 300
algorithm: count
adversary: random-path
