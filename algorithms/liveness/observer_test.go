package liveness

import (
	"fmt"
	"testing"

	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func TestMetricsOfAScriptedCrash(t *testing.T) {
	beliefs := [4][4]Belief{}
	for u := range 16 {
		beliefs[u/4][u%4] = Alive
	}
	o := New(simtest.Env(t, 4), 1000, func(u, v int) Belief { return beliefs[u][v] })
	set := func(round, u, v int, to Belief) {
		o.Changed(round, v, beliefs[u][v], to)
		beliefs[u][v] = to
	}
	o.Suspects(500, 0, 0, 1) // of a live node
	o.faulted(sim.Change{Round: 1000, Kind: sim.Crashed, Node: 3})
	o.Suspects(3200, 2200, 0, 3)
	set(3200, 0, 3, Suspect)
	set(7000, 0, 3, Absent)
	set(7500, 1, 3, Absent)
	metrics := func(names ...string) (values []float64) {
		for _, name := range names {
			for _, metric := range o.Protocol(nil).Metrics {
				if metric.Name == name {
					values = append(values, metric.Value())
				}
			}
		}
		return values
	}
	names := []string{"first_probe_period", "first_suspect_s", "first_dead_s", "dead_p50_s", "dead_p99_s", "all_dead_s", "undetected", "false_suspicions"}
	if got := fmt.Sprint(metrics(names...)); got != "[2 2.2 6 6.5 NaN NaN 1 1]" {
		t.Errorf("with one watcher to go: %s", got)
	}
	set(9000, 2, 3, Absent)
	if got := fmt.Sprint(metrics(names...)); got != "[2 2.2 6 6.5 8 8 0 1]" || o.Finish() != nil {
		t.Errorf("at the end: %s, %v", got, o.Finish())
	}
	if beliefs[1][3] = Alive; o.Finish() == nil {
		t.Error("a table that changed without a word passed the audit")
	}
}
