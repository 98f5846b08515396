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
		order, progress := inOrder(env.N), make([]int, env.N)
		mostFirst := func(u, v int32) int { return cmp.Compare(progress[v], progress[u]) }
		topology := Backbones(p.Interval, func(_ int, g *sim.Graph, view sim.View) {
			for u := range progress {
				progress[u] = view.Progress(u)
			}
			if !slices.IsSortedFunc(order, mostFirst) {
				slices.SortStableFunc(order, mostFirst)
			}
			g.AddPath(order)
		})
		topology.Power = sim.WeaklyAdaptive
		return topology, nil
	})

func inOrder(n int) []int32 {
	order := make([]int32, n)
	for u := range order {
		order[u] = int32(u)
	}
	return order
}
