n: 1024
algorithm: {name: queue2, requests: {k: 400}}
adversary: {name: random-path, interval: 16}
