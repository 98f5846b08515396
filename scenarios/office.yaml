# A flood over a made-up day of contacts, from every node in turn, beside the same contacts at shuffled times.
#
# The teams mix only at lunch, so news waits for it. Shuffling the times removes
# that pattern and keeps who met whom, and how often.
trials: 5
algorithm: {name: flood, source: all}
adversary: {name: trace, file: office.csv, bin: 5m}
sweep:
  adversary.shuffle: [none, times]
