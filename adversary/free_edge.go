package adversary

import (
	"slices"

	"github.com/rewire/rewire/sim"
)

// FreeEdge is the adversary of Dutta et al. An edge is free if neither end would
// learn anything over it. It spans the components of the free edges, and joins
// them in a chain. More free edges than that forest would change only the count of deliveries.
var FreeEdge = sim.NewPlugin("free-edge", "strongly adaptive: sees the messages, and uses edges over which nobody learns anything",
	struct{}{}, func(env *sim.Env, _ struct{}) (*sim.Topology, error) {
		line, search := newLine(env.N), freeSearch{all: inOrder(env.N)}
		return &sim.Topology{Power: sim.StronglyAdaptive, Interval: 1, Rewire: func(_ int, g *sim.Graph, view sim.View) {
			if g.Clear(); view.ByProgress {
				spanRanks(g, view, line.sort(view))
			} else {
				search.span(g, view)
			}
		}}, nil
	})

// spanRanks needs no search. Equals are free with each other, and a silent node is free with all that rank no higher.
func spanRanks(g *sim.Graph, view sim.View, mostFirst []int32) {
	hub := slices.IndexFunc(mostFirst, func(u int32) bool { return !view.Sends(int(u)) })
	if hub < 0 {
		hub = len(mostFirst) - 1
	}
	g.AddPath(mostFirst[:hub+1])
	for _, v := range mostFirst[hub+1:] {
		g.Add(int(mostFirst[hub]), int(v))
	}
}

// freeSearch asks of pairs, and so takes up to n² questions in a round in which few edges are free.
type freeSearch struct{ all, apart, joined []int32 }

func (s *freeSearch) span(g *sim.Graph, view sim.View) {
	s.apart, s.joined = append(s.apart[:0], s.all[1:]...), append(s.joined[:0], 0)
	for next := 0; len(s.apart) > 0; next++ {
		u := int(s.joined[next])
		s.apart = slices.DeleteFunc(s.apart, func(v int32) bool {
			free := !view.Teaches(u, int(v)) && !view.Teaches(int(v), u)
			if free {
				g.Add(u, int(v))
				s.joined = append(s.joined, v)
			}
			return free
		})
		if next+1 == len(s.joined) && len(s.apart) > 0 {
			g.Add(u, int(s.apart[0]))
			s.apart, s.joined = s.apart[1:], append(s.joined, s.apart[0])
		}
	}
}
