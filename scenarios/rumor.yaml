# Rumour mongering, as in the three tables of Demers et al.: more persistence, less residue, more traffic.
n: 1000
trials: 100
sweep:
  algorithm:
    - {name: rumor, label: "push, feedback, counter", mode: push, feedback: true, stop: counter}
    - {name: rumor, label: "push, blind, coin", mode: push, feedback: false, stop: coin}
    - {name: rumor, label: "pull, feedback, counter", mode: pull, feedback: true, stop: counter}
  algorithm.k: [1, 2, 3, 4, 5]
