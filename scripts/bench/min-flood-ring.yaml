n: 1024
algorithm: min-flood
adversary: {name: static, graph: ring}
duration: 100000
