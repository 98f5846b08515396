n: 1000
algorithm: {name: membership, detector: {window: 100}}
duration: 10m
