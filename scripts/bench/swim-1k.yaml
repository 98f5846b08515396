n: 1024
algorithm: swim
faults: [{kind: crash, count: 1, at: 10s}]
duration: 3600s
