package sim

import "slices"

// wiring holds the current graph.
type wiring struct {
	n         int
	complete  bool
	graph     Graph
	version   int // counts changes of the graph
	lastRound int // the last round whose graph was used
	auditor   auditor

	lists     adjacency
	listsMade bool
}

func newWiring(n int, topology *Topology) *wiring {
	w := &wiring{n: n, complete: topology.Complete, lastRound: -1, auditor: auditor{n: n, interval: topology.Interval}}
	w.graph.changed = true
	w.auditor.now.fill(n, nil)
	return w
}

// settle takes the graph as the adversary left it for the given round. An
// unchanged graph needs no check: as the window slides, its common part only grows.
func (w *wiring) settle(round int) *brokenPromise {
	arrival := w.lastRound + 1 // skipped rounds were never used, so they break no promise
	if w.lastRound = round; !w.graph.changed {
		return nil
	}
	w.graph.changed, w.listsMade = false, false
	w.version++
	return w.auditor.check(&w.graph, arrival, round)
}

func (w *wiring) adjacency() *adjacency {
	if !w.listsMade {
		w.lists.build(w.n, w.graph.edges)
		w.listsMade = true
	}
	return &w.lists
}

func (w *wiring) degree(u int) int {
	if w.complete {
		return w.n - 1
	}
	return int(w.adjacency().rows[u].degree)
}

// neighbour returns u's neighbour number i. The caller has asked for u's degree.
func (w *wiring) neighbour(u, i int) int {
	if !w.complete {
		return int(w.lists.of(u)[i])
	}
	return skip(i, u)
}

func (w *wiring) joins(u, v int) bool {
	if w.complete {
		return true
	}
	if w.degree(v) < w.degree(u) {
		u, v = v, u
	}
	return slices.Contains(w.lists.of(u), int32(v))
}
