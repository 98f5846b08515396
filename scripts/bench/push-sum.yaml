n: 1e6
algorithm: push-sum
