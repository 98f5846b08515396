n: 10000
algorithm: swim
faults: [{kind: restart, fraction: 1%, over: 1m, every: 1m, for: 30s}]
duration: 5m
