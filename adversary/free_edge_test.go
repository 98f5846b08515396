package adversary

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/sim"
)

func TestRanksNeedAsFewUsefulEdgesAsTheSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		progress := rapid.SliceOfN(rapid.IntRange(0, 5), 2, 12).Draw(t, "progress")
		n := len(progress)
		sends := rapid.SliceOfN(rapid.SampledFrom([]bool{true, true, true, false}), n, n).Draw(t, "sends")
		view := sim.View{
			Progress: func(u int) int { return progress[u] }, Sends: func(u int) bool { return sends[u] },
			Teaches: func(u, v int) bool { return sends[u] && progress[u] > progress[v] },
		}
		useful := func(g *sim.Graph) (count int) {
			for _, e := range g.Edges() {
				if view.Teaches(int(e.U), int(e.V)) || view.Teaches(int(e.V), int(e.U)) {
					count++
				}
			}
			return count
		}
		var ranked, searched sim.Graph
		spanRanks(&ranked, view, newLine(n).sort(view))
		(&freeSearch{all: inOrder(n)}).span(&searched, view)
		if useful(&ranked) != useful(&searched) || sim.NewPartition(n, ranked.Edges()).Parts != 1 {
			t.Errorf("%v against %v", ranked.Edges(), searched.Edges())
		}
	})
}
