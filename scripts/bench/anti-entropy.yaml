n: 10000
algorithm: anti-entropy
