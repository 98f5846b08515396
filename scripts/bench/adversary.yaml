n: 10000
algorithm: min-flood
duration: 5000
