package search

import (
	"slices"

	"github.com/rewire/rewire/sim"
)

// backbone is a connected graph in a form that small changes keep connected.
// It is never changed once built, so plans share it.
type backbone struct {
	order []int32 // the nodes, in the order in which they attach
	above []int32 // for each place in order, the earlier place that it attaches to
	extra []sim.Edge
	edges []sim.Edge
}

func (b backbone) built() *backbone {
	b.edges = make([]sim.Edge, 0, len(b.order)+len(b.extra))
	for i := 1; i < len(b.order); i++ {
		b.edges = append(b.edges, sim.Edge{U: b.order[b.above[i]], V: b.order[i]})
	}
	b.edges = append(b.edges, b.extra...)
	return &b
}

func randomPath(n int, r *sim.Rand) *backbone {
	b := backbone{order: make([]int32, n), above: make([]int32, n)}
	r.Perm(b.order)
	for i := range b.above {
		b.above[i] = int32(i - 1)
	}
	return b.built()
}

// plan has a backbone for each window of T rounds, by the window's first round.
// A round's graph is the union of the backbones of the windows that hold it. So
// every plan keeps the promise, and every sequence that keeps it contains a plan.
// The last backbone serves all later windows.
type plan []*backbone

func (p plan) at(window int) *backbone { return p[min(window, len(p)-1)] }

func (p plan) draw(round, interval int, g *sim.Graph) {
	if round > 0 && p.at(round) == p.at(round-1) && p.at(max(0, round-interval)) == p.at(max(0, round-interval+1)) {
		return
	}
	g.Clear()
	for window := max(0, round-interval+1); window <= round; window++ {
		if window == round || p.at(window) != p.at(window+1) {
			g.AddEdges(p.at(window).edges...)
		}
	}
}

// mutated applies one change to a run of windows: a single one, a few, or all from some round on.
func (p plan) mutated(rounds, interval int, r *sim.Rand) plan {
	rounds = max(rounds, 1)
	next := slices.Clone(p[:min(len(p), rounds)])
	first := r.IntN(rounds)
	end := [...]int{first + 1, first + 1 + r.IntN(2*min(interval, rounds)+2), rounds, rounds}[r.IntN(4)]
	if end = min(end, rounds); end == rounds && r.Chance(0.25) {
		first = 0
	}
	for len(next) <= first || len(next) <= end && end < rounds {
		next = append(next, next[len(next)-1])
	}
	change := randomChange(len(p[0].order), p.at(max(0, first-1)), r)
	var from, to *backbone
	for window := first; window < min(end, len(next)); window++ {
		if next[window] != from {
			from, to = next[window], change(*next[window])
		}
		next[window] = to
	}
	return next
}

func randomChange(n int, previous *backbone, r *sim.Rand) func(backbone) *backbone {
	i := r.IntN(n)
	j := r.Other(n, i)
	low, high, kind := min(i, j), max(i, j), r.IntN(16)
	return func(b backbone) *backbone {
		b.order, b.above = slices.Clone(b.order), slices.Clone(b.above)
		switch {
		case kind < 4:
			b.order[i], b.order[j] = b.order[j], b.order[i]
		case kind < 8:
			moved := b.order[i]
			b.order = slices.Insert(slices.Delete(b.order, i, i+1), j, moved)
		case kind < 11:
			slices.Reverse(b.order[low : high+1])
		case kind == 11:
			b.above[high] = int32(low)
		case kind == 12:
			for place := low + 1; place <= high; place++ {
				b.above[place] = int32(place - 1)
			}
			b.extra = nil
		case kind == 13 && len(b.extra) < n:
			b.extra = append(slices.Clip(b.extra), sim.Edge{U: int32(i), V: int32(j)})
		default:
			return previous
		}
		return b.built()
	}
}
