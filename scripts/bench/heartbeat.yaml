n: 1000
algorithm: {name: heartbeat, detector: {window: 100}}
duration: 30s
