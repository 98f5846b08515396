// Package membership finds failures by heartbeats: sent to everyone, or spread in gossiped tables.
package membership

import (
	"cmp"
	"time"

	"github.com/rewire/rewire/algorithms/detector"
	"github.com/rewire/rewire/algorithms/liveness"
	"github.com/rewire/rewire/sim"
)

// Watching is the parameters that both algorithms share.
type Watching struct {
	Interval sim.Duration    `yaml:"interval" help:"the time between a node's heartbeats" min:"1"`
	Detector detector.Config `yaml:"detector" help:"how a node judges silence"`
}

var defaultWatching = Watching{Interval: sim.Time(time.Second), Detector: detector.Preset("plain")}

// Every node keeps a window on every other, so memory grows as n².
const maxNodes, maxIntervals = 5000, 4e9

// cluster is what all nodes share.
type cluster struct {
	env      *sim.Env
	interval int
	rule     *detector.Rule
	observer *liveness.Observer
}

func (p Watching) cluster(env *sim.Env, belief func(watcher, subject int) liveness.Belief) (*cluster, error) {
	if env.N > maxNodes || p.Detector.Name == "phi" && env.N*env.N*p.Detector.Window > maxIntervals {
		return nil, sim.Invalid("detector.window", "every node watches every other, so n is limited to %d, and n² times the window to %.0e", maxNodes, maxIntervals)
	}
	c := &cluster{env: env, interval: env.Rounds(p.Interval)}
	env.Rounds(sim.Time(p.Detector.Timeout)) // the run is in time, even if its interval is in rounds
	p.Detector.FirstEstimate = cmp.Or(p.Detector.FirstEstimate, time.Duration(c.interval)*env.RoundLength())
	c.rule, c.observer = p.Detector.Rule(env.RoundLength()), liveness.New(env, c.interval, belief)
	return c, nil
}

// limit allows for the longest timeout that the detector could come to.
func (p Watching) limit(c *cluster) int {
	d := p.Detector
	return 2*c.env.Rounds(sim.Time(d.Timeout+d.AcceptablePause+d.FirstEstimate)) + c.interval*(200+int(50*d.Threshold))
}

func (p Watching) bytes(n int) int {
	if p.Detector.Name == "timeout" {
		return n * n * 100
	}
	return n * n * (100 + 2*p.Detector.Window)
}

// watch is one node's view of the others.
type watch struct {
	*cluster
	id      int
	joining bool
	bank    *detector.Bank
	alive   []bool
	live    int
}

// begin starts converged, or for a node that joins later, knowing nobody. It
// returns the rounds to the node's first tick.
func (w *watch) begin(round int, r *sim.Rand) (firstTick int) {
	w.bank, w.alive = w.rule.NewBank(w.env.N), make([]bool, w.env.N)
	if w.bank.Attend(int64(round)); w.joining {
		return 0
	}
	for v := range w.alive {
		if v != w.id && w.observer.Founder(v) {
			w.bank.Begin(v, 0)
			w.alive[v] = true
			w.live++
		}
	}
	return r.IntN(w.interval)
}

func (w *watch) belief(v int) liveness.Belief {
	// Before it starts, in round 0, a founder already stands for the view that it will start with.
	if w.alive == nil && !w.joining && w.observer.Founder(v) || w.alive != nil && w.alive[v] {
		return liveness.Alive
	}
	return liveness.Absent
}

// hear takes a heartbeat. The first of a new generation starts the detector afresh.
func (w *watch) hear(round, v int, first bool) {
	if first {
		w.bank.Begin(v, int64(round))
	} else {
		w.bank.Heartbeat(v, int64(round))
	}
	if !w.alive[v] {
		w.alive[v] = true
		w.live++
		w.observer.Changed(round, v, liveness.Absent, liveness.Alive)
	}
}

func (w *watch) drop(round, v int) {
	if w.alive[v] {
		w.alive[v] = false
		w.live--
		w.observer.Changed(round, v, liveness.Alive, liveness.Absent)
	}
}

func (w *watch) convict(round, v int) {
	w.observer.Suspects(round, round, w.id, v)
	w.observer.Declares(w.id, v)
	w.drop(round, v)
}
