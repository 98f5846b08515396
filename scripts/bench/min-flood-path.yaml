n: 1024
algorithm: min-flood
adversary: random-path
duration: 100000
