# 500 nodes join within a second. agree_s is the time until every node knows every other.
n: 501
trials: 3
algorithm: swim
faults:
  - {kind: join, count: 500, over: 1s}
duration: 10m
