package adversary

import (
	"cmp"
	"slices"

	"github.com/rewire/rewire/sim"
)

// Frontier lines the nodes up by progress, so that those who know something
// touch those who do not at a single edge.
var Frontier = sim.NewPlugin("frontier", "adaptive: lines the nodes up by progress, so that as few as possible learn anything",
	Promise{Interval: 1}, func(env *sim.Env, p Promise) (*sim.Topology, error) {
		line := newLine(env.N)
		topology := Backbones(p.Interval, func(_ int, g *sim.Graph, view sim.View) { g.AddPath(line.sort(view)) })
		topology.Power = sim.WeaklyAdaptive
		return topology, nil
	})

// line keeps the nodes in order of progress, most first. Ties keep their last order.
type line struct {
	order    []int32
	progress []int
}

func newLine(n int) line { return line{inOrder(n), make([]int, n)} }

func (l line) sort(view sim.View) []int32 {
	for u := range l.progress {
		l.progress[u] = view.Progress(u)
	}
	mostFirst := func(u, v int32) int { return cmp.Compare(l.progress[v], l.progress[u]) }
	if !slices.IsSortedFunc(l.order, mostFirst) {
		slices.SortStableFunc(l.order, mostFirst)
	}
	return l.order
}

func inOrder(n int) []int32 {
	order := make([]int32, n)
	for u := range order {
		order[u] = int32(u)
	}
	return order
}
