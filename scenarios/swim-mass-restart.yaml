# Half the cluster restarts after 20 s down. The timeline shows live nodes that stay dead in some views.
#
# A restarted node begins again at incarnation 1, which does not outrank its own
# tombstone. It has to hear of its death, and refute it, before it is believed.
n: 200
trials: 5
algorithm: swim
faults:
  - {kind: restart, fraction: 50%, at: 10s, over: 2s, for: 20s}
duration: 2m
