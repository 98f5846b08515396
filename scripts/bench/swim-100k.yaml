n: 1e5
algorithm: swim
faults: [{kind: crash, count: 1, at: 10s}]
duration: 60s
