n: 10000
algorithm: {name: queue-no-copies, requests: {k: 10}}
adversary: random-tree
duration: 10000
