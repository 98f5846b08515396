n: 512
algorithm: {name: queue1, requests: {k: 200}}
adversary: random-path
