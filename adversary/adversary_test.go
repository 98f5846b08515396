package adversary_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

// graphs returns an oblivious adversary's graphs, each as sorted edges.
func graphs(t *testing.T, a sim.Adversary, n, rounds int, seed sim.Rand) (all [][]sim.Edge) {
	topology, err := a.Build(&sim.Env{N: n, Rand: seed})
	if err != nil {
		t.Fatal(err)
	}
	var g sim.Graph
	for round := range rounds {
		topology.Rewire(round, &g, sim.View{})
		edges := slices.Clone(g.Edges())
		for i, e := range edges {
			edges[i] = sim.Edge{U: min(e.U, e.V), V: max(e.U, e.V)}
		}
		slices.SortFunc(edges, func(a, b sim.Edge) int { return int(a.U-b.U)*n + int(a.V-b.V) })
		all = append(all, slices.Compact(edges))
	}
	return all
}

func TestRandomPathsAndTreesAreUniform(t *testing.T) {
	// There are 5!/2 labelled paths on five nodes, and by Cayley's formula 5³ trees.
	for kinds, a := range map[int]sim.Adversary{60: adversary.RandomPath, 125: adversary.RandomTree} {
		const each = 300
		counts := map[string]float64{}
		for _, edges := range graphs(t, a, 5, kinds*each, 1) {
			counts[fmt.Sprint(edges)]++
		}
		chiSquared := 0.0
		for _, count := range counts {
			chiSquared += (count - each) * (count - each) / each
		}
		if p := (distuv.ChiSquared{K: float64(kinds - 1)}).Survival(chiSquared); len(counts) != kinds || p < 1e-4 {
			t.Errorf("%s: %d of %d graphs, p = %g", a.Name, len(counts), kinds, p)
		}
	}
}

func TestBackbonesOverlap(t *testing.T) {
	topology := adversary.Backbones(3, func(epoch int, g *sim.Graph, _ sim.View) { g.Add(epoch, -1) })
	var g sim.Graph
	got := ""
	for _, round := range []int{0, 1, 2, 3, 4, 5, 6, 30, 32} {
		topology.Rewire(round, &g, sim.View{})
		got += fmt.Sprint(" ", round, ":")
		for _, e := range g.Edges() {
			got += fmt.Sprintf("%x", e.U)
		}
	}
	if want := " 0:0 1:0 2:0 3:10 4:10 5:1 6:21 30:a9 32:a"; got != want {
		t.Errorf("got%s, want%s", got, want)
	}
}

func TestStaticShapes(t *testing.T) {
	for graph, want := range map[string][2]int{ // edges, and the eccentricity of node 0
		"complete": {120, 1}, "path": {15, 15}, "ring": {16, 8}, "star": {15, 1}, "grid": {24, 6}, "tree": {15, 4}, "hypercube": {32, 4},
	} {
		a := simtest.Edit(adversary.Static, func(p *adversary.StaticParams) { p.Graph = graph })
		got := simtest.RunOK(t, sim.Config{N: 16, Algorithm: flood.Min, Adversary: a})
		if edges := got.Deliveries / got.Rounds / 2; [2]int{edges, got.Rounds} != want {
			t.Errorf("%s: %d edges and %d rounds, want %v", graph, edges, got.Rounds, want)
		}
		for n := 2; n < 20; n++ {
			simtest.RunOK(t, sim.Config{N: n, Algorithm: flood.Min, Adversary: a})
		}
	}
}
