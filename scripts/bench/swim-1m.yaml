n: 1e6
algorithm: swim
faults: [{kind: crash, count: 1, at: 10s}]
duration: 60s
