package search

import (
	"context"
	"slices"

	"github.com/rewire/rewire/sim"
)

// shrinkWork bounds the node-rounds spent on shrinking.
const shrinkWork = 60_000_000

// shrink drops rounds, changes and edges for as long as the algorithm still
// breaks, no later than before. The engine holds each attempt to the promise.
func (p Problem) shrink(ctx context.Context, o *Outcome) {
	work := 0
	keep := func(graphs [][]sim.Edge) bool {
		graphs = withoutHeldEnd(graphs)
		if len(graphs) == 0 || work > shrinkWork || slices.EqualFunc(graphs, o.Graphs, slices.Equal) {
			return false
		}
		result, s, err := p.try(ctx, func(round int, g *sim.Graph) {
			if round < len(graphs) {
				g.Clear()
				g.AddEdges(graphs[round]...)
			}
		})
		if work += p.Config.N * result.Rounds; err != nil || !s.broken || result.Rounds > o.Result.Rounds {
			return false
		}
		o.Graphs, o.Result = graphs[:min(len(graphs), max(1, result.Rounds))], result
		return true
	}
	for progress := true; progress; {
		before := size(o.Graphs)
		for chunk := len(o.Graphs); chunk > 0; chunk /= 2 {
			for first := len(o.Graphs) - chunk; first >= 0; first = min(first, len(o.Graphs)) - chunk {
				keep(slices.Concat(o.Graphs[:first], o.Graphs[first+chunk:]))
			}
		}
		for round := 0; round < len(o.Graphs); round++ {
			if graphs := slices.Clone(o.Graphs); round > 0 && len(graphs[round-1]) <= len(graphs[round]) {
				graphs[round] = graphs[round-1]
				keep(graphs)
			}
			for i := 0; round < len(o.Graphs) && i < len(o.Graphs[round]) && len(o.Graphs[round]) >= p.Config.N; i++ {
				graphs := slices.Clone(o.Graphs)
				if graphs[round] = slices.Concat(graphs[round][:i], graphs[round][i+1:]); keep(graphs) {
					i--
				}
			}
		}
		progress = size(o.Graphs) < before
	}
}

func size(graphs [][]sim.Edge) (edges int) {
	for _, graph := range graphs {
		edges += len(graph)
	}
	return edges
}
