# Rumour mongering: the tables of Demers et al.
#
# Table 1 is push with feedback and a counter; table 2 is blind push with a coin;
# table 3 is pull with feedback and a counter.
n: 1000
trials: 2000
sweep:
  algorithm:
    - {name: rumor, label: push with a counter, mode: push, feedback: true, stop: counter}
    - {name: rumor, label: blind push with a coin, mode: push, feedback: false, stop: coin}
    - {name: rumor, label: pull with a counter, mode: pull, feedback: true, stop: counter}
  algorithm.k: [1, 2, 3, 4, 5]
quick: [trials=1000]
expect:
  - {<<: &demers {source: "Demers et al., Xerox CSL-89-1", within: 10%}, claim: "Table 1, k = 1: residue", mean: residue ~ 0.18, where: [algorithm=push with a counter, k=1]}
  - {<<: *demers, claim: "Table 1, k = 1: traffic", mean: traffic ~ 1.7, where: [algorithm=push with a counter, k=1]}
  - {<<: *demers, claim: "Table 1, k = 1: t_ave", mean: t_ave ~ 11.0, where: [algorithm=push with a counter, k=1], differs: &later "The published push t_ave is higher than its stated rules give, here and in a separate simulation; the cause is unknown."}
  - {<<: *demers, claim: "Table 1, k = 1: t_last", mean: t_last ~ 16.8, where: [algorithm=push with a counter, k=1]}
  - {<<: *demers, claim: "Table 1, k = 2: residue", mean: residue ~ 0.037, where: [algorithm=push with a counter, k=2]}
  - {<<: *demers, claim: "Table 1, k = 2: traffic", mean: traffic ~ 3.3, where: [algorithm=push with a counter, k=2]}
  - {<<: *demers, claim: "Table 1, k = 2: t_ave", mean: t_ave ~ 12.1, where: [algorithm=push with a counter, k=2], differs: *later}
  - {<<: *demers, claim: "Table 1, k = 2: t_last", mean: t_last ~ 16.9, where: [algorithm=push with a counter, k=2]}
  - {<<: *demers, claim: "Table 1, k = 3: residue", mean: residue ~ 0.011, where: [algorithm=push with a counter, k=3]}
  - {<<: *demers, claim: "Table 1, k = 3: traffic", mean: traffic ~ 4.5, where: [algorithm=push with a counter, k=3]}
  - {<<: *demers, claim: "Table 1, k = 3: t_ave", mean: t_ave ~ 12.5, where: [algorithm=push with a counter, k=3], differs: *later}
  - {<<: *demers, claim: "Table 1, k = 3: t_last", mean: t_last ~ 17.4, where: [algorithm=push with a counter, k=3]}
  - {<<: *demers, claim: "Table 1, k = 4: residue", mean: residue ~ 0.0036, where: [algorithm=push with a counter, k=4]}
  - {<<: *demers, claim: "Table 1, k = 4: traffic", mean: traffic ~ 5.6, where: [algorithm=push with a counter, k=4]}
  - {<<: *demers, claim: "Table 1, k = 4: t_ave", mean: t_ave ~ 12.7, where: [algorithm=push with a counter, k=4], differs: *later}
  - {<<: *demers, claim: "Table 1, k = 4: t_last", mean: t_last ~ 17.5, where: [algorithm=push with a counter, k=4]}
  - {<<: *demers, claim: "Table 1, k = 5: residue", mean: residue ~ 0.0012, where: [algorithm=push with a counter, k=5]}
  - {<<: *demers, claim: "Table 1, k = 5: traffic", mean: traffic ~ 6.7, where: [algorithm=push with a counter, k=5]}
  - {<<: *demers, claim: "Table 1, k = 5: t_ave", mean: t_ave ~ 12.8, where: [algorithm=push with a counter, k=5], differs: *later}
  - {<<: *demers, claim: "Table 1, k = 5: t_last", mean: t_last ~ 17.7, where: [algorithm=push with a counter, k=5]}
  - {<<: *demers, claim: "Table 2, k = 1: residue", mean: residue ~ 0.96, where: [algorithm=blind push with a coin, k=1]}
  - {<<: *demers, claim: "Table 2, k = 1: traffic", mean: traffic ~ 0.04, where: [algorithm=blind push with a coin, k=1]}
  - {<<: *demers, claim: "Table 2, k = 1: t_ave", mean: t_ave ~ 19, where: [algorithm=blind push with a coin, k=1], differs: *later}
  - {<<: *demers, claim: "Table 2, k = 1: t_last", mean: t_last ~ 38, where: [algorithm=blind push with a coin, k=1]}
  - {<<: *demers, claim: "Table 2, k = 2: residue", mean: residue ~ 0.20, where: [algorithm=blind push with a coin, k=2]}
  - {<<: *demers, claim: "Table 2, k = 2: traffic", mean: traffic ~ 1.6, where: [algorithm=blind push with a coin, k=2]}
  - {<<: *demers, claim: "Table 2, k = 2: t_ave", mean: t_ave ~ 17, where: [algorithm=blind push with a coin, k=2], differs: *later}
  - {<<: *demers, claim: "Table 2, k = 2: t_last", mean: t_last ~ 33, where: [algorithm=blind push with a coin, k=2]}
  - {<<: *demers, claim: "Table 2, k = 3: residue", mean: residue ~ 0.060, where: [algorithm=blind push with a coin, k=3]}
  - {<<: *demers, claim: "Table 2, k = 3: traffic", mean: traffic ~ 2.8, where: [algorithm=blind push with a coin, k=3]}
  - {<<: *demers, claim: "Table 2, k = 3: t_ave", mean: t_ave ~ 15, where: [algorithm=blind push with a coin, k=3], differs: *later}
  - {<<: *demers, claim: "Table 2, k = 3: t_last", mean: t_last ~ 32, where: [algorithm=blind push with a coin, k=3]}
  - {<<: *demers, claim: "Table 2, k = 4: residue", mean: residue ~ 0.021, where: [algorithm=blind push with a coin, k=4]}
  - {<<: *demers, claim: "Table 2, k = 4: traffic", mean: traffic ~ 3.9, where: [algorithm=blind push with a coin, k=4]}
  - {<<: *demers, claim: "Table 2, k = 4: t_ave", mean: t_ave ~ 14.1, where: [algorithm=blind push with a coin, k=4], differs: *later}
  - {<<: *demers, claim: "Table 2, k = 4: t_last", mean: t_last ~ 32, where: [algorithm=blind push with a coin, k=4]}
  - {<<: *demers, claim: "Table 2, k = 5: residue", mean: residue ~ 0.008, where: [algorithm=blind push with a coin, k=5]}
  - {<<: *demers, claim: "Table 2, k = 5: traffic", mean: traffic ~ 4.9, where: [algorithm=blind push with a coin, k=5]}
  - {<<: *demers, claim: "Table 2, k = 5: t_ave", mean: t_ave ~ 13.8, where: [algorithm=blind push with a coin, k=5], differs: *later}
  - {<<: *demers, claim: "Table 2, k = 5: t_last", mean: t_last ~ 32, where: [algorithm=blind push with a coin, k=5]}
  - {<<: *demers, claim: "Table 3, k = 1: residue", mean: residue ~ 0.031, where: [algorithm=pull with a counter, k=1]}
  - {<<: *demers, claim: "Table 3, k = 1: traffic", mean: traffic ~ 2.7, where: [algorithm=pull with a counter, k=1]}
  - {<<: *demers, claim: "Table 3, k = 1: t_ave", mean: t_ave ~ 9.97, where: [algorithm=pull with a counter, k=1]}
  - {<<: *demers, claim: "Table 3, k = 1: t_last", mean: t_last ~ 17.6, where: [algorithm=pull with a counter, k=1]}
  - {<<: *demers, claim: "Table 3, k = 2: residue", mean: residue ~ 0.00058, where: [algorithm=pull with a counter, k=2]}
  - {<<: *demers, claim: "Table 3, k = 2: traffic", mean: traffic ~ 4.5, where: [algorithm=pull with a counter, k=2]}
  - {<<: *demers, claim: "Table 3, k = 2: t_ave", mean: t_ave ~ 10.07, where: [algorithm=pull with a counter, k=2]}
  - {<<: *demers, claim: "Table 3, k = 2: t_last", mean: t_last ~ 15.4, where: [algorithm=pull with a counter, k=2]}
  - {<<: *demers, claim: "Table 3, k = 3: residue", mean: residue ~ 0.0000040, where: [algorithm=pull with a counter, k=3]}
  - {<<: *demers, claim: "Table 3, k = 3: traffic", mean: traffic ~ 6.1, where: [algorithm=pull with a counter, k=3]}
  - {<<: *demers, claim: "Table 3, k = 3: t_ave", mean: t_ave ~ 10.08, where: [algorithm=pull with a counter, k=3]}
  - {<<: *demers, claim: "Table 3, k = 3: t_last", mean: t_last ~ 14.0, where: [algorithm=pull with a counter, k=3]}
plots:
  - {name: rumour, y: residue, log: y, where: k=1|2|3, title: "Rumour mongering on 1,000 nodes"}
