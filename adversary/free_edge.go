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
		all := inOrder(env.N)
		var apart, joined []int32
		return &sim.Topology{Power: sim.StronglyAdaptive, Interval: 1, Rewire: func(_ int, g *sim.Graph, view sim.View) {
			g.Clear()
			apart, joined = append(apart[:0], all[1:]...), append(joined[:0], 0)
			for next := 0; len(apart) > 0; next++ {
				u := int(joined[next])
				apart = slices.DeleteFunc(apart, func(v int32) bool {
					free := !view.Teaches(u, int(v)) && !view.Teaches(int(v), u)
					if free {
						g.Add(u, int(v))
						joined = append(joined, v)
					}
					return free
				})
				if next+1 == len(joined) && len(apart) > 0 {
					g.Add(u, int(apart[0]))
					apart, joined = apart[1:], append(joined, apart[0])
				}
			}
		}}, nil
	})
