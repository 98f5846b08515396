# One token against an adaptive path, which forces n-1 rounds, and against a random one, which is easy.
trials: 20
algorithm: flood
sweep:
  n: [16, 32, 64, 128, 256, 512, 1024]
  adversary: [frontier, random-path]
