package adversary_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/internal/stats"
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
		all = append(all, sim.Sorted(g.Edges()))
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

func TestNoiseCollapsesTheSpoolingGraph(t *testing.T) {
	config := sim.Config{N: 300, Algorithm: flood.Flood, Adversary: adversary.Spooling}
	clean := simtest.RunOK(t, config).CompletedAt
	config.Adversary = adversary.Noise{Changes: 1}.Over(adversary.Spooling)
	if noisy := simtest.Trials(t, config, 10, simtest.Rounds); clean != 299 || noisy.Mean > 100 {
		t.Errorf("%d rounds without noise, %v with", clean, noisy.Mean)
	}
}

func TestNoiseMakesAtMostItsChangesAndRemovesSome(t *testing.T) {
	inner := adversary.RandomTree.With(adversary.RandomParams{Interval: 1, ExtraEdges: 8})
	clean, noisy := graphs(t, inner, 7, 200, 1), graphs(t, adversary.Noise{Changes: 3}.Over(inner), 7, 200, 1)
	allRemoved := 0
	for round := range clean {
		kept := len(slices.DeleteFunc(slices.Clone(clean[round]), func(e sim.Edge) bool { return !slices.Contains(noisy[round], e) }))
		removed, added := len(clean[round])-kept, len(noisy[round])-kept
		if allRemoved += removed; removed+added > 3 || sim.NewPartition(7, noisy[round]).Parts > 1 {
			t.Fatalf("round %d: %v became %v", round, clean[round], noisy[round])
		}
	}
	if allRemoved < 100 {
		t.Errorf("only %d edges were removed", allRemoved)
	}
}

func TestEdgeMarkovHasItsDensityAndItsDeaths(t *testing.T) {
	all := graphs(t, adversary.EdgeMarkov.With(adversary.EdgeMarkovParams{Birth: new(0.1), Death: 0.3}), 100, 60, 1)
	var sizes, survivals []float64
	for round, edges := range all[1:] {
		survivors := slices.DeleteFunc(slices.Clone(all[round]), func(e sim.Edge) bool {
			_, found := slices.BinarySearchFunc(edges, e, sim.Edge.Compare)
			return !found
		})
		sizes, survivals = append(sizes, float64(len(all[round]))/4950), append(survivals, float64(len(survivors))/float64(len(all[round])))
	}
	simtest.Near(t, "density", stats.Summarise(sizes), 0.25, 0)
	simtest.Near(t, "survival", stats.Summarise(survivals), 0.7, 0)
}

func TestWaypointStartsInItsSteadyState(t *testing.T) {
	var change []float64
	for seed := range sim.Rand(150) {
		all := graphs(t, adversary.Waypoint.With(adversary.WaypointParams{Radius: new(0.2), Speed: 0.02, Pause: 5}), 40, 100, seed)
		change = append(change, float64(len(all[99])-len(all[0])))
	}
	simtest.Near(t, "change in edges", stats.Summarise(change), 0, 0)
}

func TestRandomStaticGraphs(t *testing.T) {
	const n = 400
	degrees := func(p adversary.StaticParams) stats.Summary {
		counts := make([]float64, n)
		for _, e := range graphs(t, adversary.Static.With(p), n, 1, 1)[0] {
			counts[e.U]++
			counts[e.V]++
		}
		return stats.Summarise(counts)
	}
	if got := degrees(adversary.StaticParams{Graph: "regular", Degree: 5}); got.Min != 5 || got.Max != 5 {
		t.Errorf("regular: %+v", got)
	}
	if got := degrees(adversary.StaticParams{Graph: "scale-free", Links: 2}); got.Min != 2 || got.Max < 25 || got.Mean != 2*(2*n-3.0)/n {
		t.Errorf("scale-free: %+v", got)
	}
	if got := degrees(adversary.StaticParams{Graph: "gnp", P: new(1.0)}); got.Min != n-1 {
		t.Errorf("gnp with p = 1: %+v", got)
	}
	simtest.Near(t, "gnp", degrees(adversary.StaticParams{Graph: "gnp", P: new(0.1)}), 0.1*(n-1), 0)
}
