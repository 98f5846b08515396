n: 2000
algorithm: swim
faults: [{kind: partition, fraction: 50%, at: 10s}]
duration: 5m
