package adversary

import (
	"testing"

	"github.com/rewire/rewire/sim"
)

func TestCellsFindExactlyThePairsInRange(t *testing.T) {
	r := sim.Rand(1)
	for _, radius := range []float64{0.01, 0.07, 0.3, 0.6, 2} {
		walkers, want := make([]walker, 300), 0
		for u := range walkers {
			walkers[u].at = randomPoint(&r)
			for _, other := range walkers[:u] {
				if walkers[u].at.squaredDistance(other.at) <= radius*radius {
					want++
				}
			}
		}
		var g sim.Graph
		if newCells(len(walkers), radius).link(walkers, &g); len(g.Edges()) != want {
			t.Errorf("radius %v: %d edges, want %d", radius, len(g.Edges()), want)
		}
	}
}
