package replay

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/rewire/rewire/sim"
)

// states follows how nodes look. It asks only about those whose code ran, unless a fault has struck.
type states struct {
	simulation *sim.Simulation
	watched    *bitset.BitSet
	looks      []sim.Appearance
}

// newStates watches the given nodes, or all if that is nil.
func newStates(simulation *sim.Simulation, nodes []int) *states {
	s := &states{simulation: simulation, watched: bitset.New(uint(simulation.Env().N))}
	if nodes == nil {
		s.watched.SetAll()
	}
	for _, u := range nodes {
		s.watched.Set(uint(u))
	}
	return s
}

// changed returns, in order, the nodes that look different since the last call.
func (s *states) changed() (nodes []int) {
	env := s.simulation.Env()
	candidates := env.Truth.Stepped(s.watched)
	if s.looks == nil || len(env.Truth.Changes()) > 0 || s.simulation.Protocol().Inputs != nil {
		candidates = func(yield func(int) bool) {
			for u := range s.watched.EachSet() {
				yield(int(u))
			}
		}
	}
	if s.looks == nil {
		s.looks = make([]sim.Appearance, env.N)
	}
	for _, u := range slices.Compact(slices.Sorted(candidates)) {
		if was, now := s.looks[u], s.simulation.Appearance(u); was.State != now.State || was.Detail != now.Detail || !slices.Equal(was.Arrows, now.Arrows) {
			s.looks[u], nodes = now, append(nodes, u)
		}
	}
	return nodes
}
