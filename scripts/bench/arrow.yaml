n: 10000
algorithm: {name: arrow, requests: {pattern: sequential, k: 5000}}
adversary: {name: static, graph: grid}
