package sim_test

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

// firstBrokenRound is the definition of the promise, by brute force.
func firstBrokenRound(n, interval int, graphs [][][2]int) int {
	for last := range graphs {
		common := simple.NewUndirectedGraph()
		for u := range n {
			common.AddNode(simple.Node(u))
			for v := range u {
				lacks := func(edges [][2]int) bool {
					return !slices.Contains(edges, [2]int{u, v}) && !slices.Contains(edges, [2]int{v, u})
				}
				if !slices.ContainsFunc(graphs[max(0, last-interval+1):last+1], lacks) {
					common.SetEdge(simple.Edge{F: simple.Node(u), T: simple.Node(v)})
				}
			}
		}
		if len(topo.ConnectedComponents(common)) > 1 {
			return last
		}
	}
	return -1
}

func TestPromiseAgreesWithBruteForce(t *testing.T) {
	outcomes := map[string]int{}
	for seed := range 3000 {
		r := sim.Rand(seed)
		n, interval := 2+r.IntN(6), 1+r.IntN(4)
		var edges [][2]int
		graphs := make([][][2]int, 10)
		for round := range graphs {
			edges = slices.DeleteFunc(slices.Clone(edges), func([2]int) bool { return r.Chance(0.15) })
			for size := n - 1 + seed%3*n; len(edges) < size; { // with repeats, and sometimes exactly n-1
				u := r.IntN(n)
				edges = append(edges, [2]int{u, r.Other(n, u)})
			}
			graphs[round] = edges
		}
		got := simtest.Run(t, sim.Config{
			N: n, Algorithm: flood.Min, Duration: sim.Rounds(len(graphs)),
			Adversary: simtest.Script(interval, func(round int) [][2]int { return graphs[round] }),
		})
		switch want := firstBrokenRound(n, interval, graphs); {
		case want < 0 && got.Status == sim.OK:
			outcomes["kept"]++
		case got.Status == sim.Violation && got.Rounds == want+1:
			outcomes[map[bool]string{true: "broken at once", false: "broken later"}[want == 0]]++
		default:
			t.Fatalf("n %d, T %d, %v: %s after %d rounds, want broken in round %d", n, interval, graphs, got.Status, got.Rounds, want)
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("the cases were one-sided: %v", outcomes)
	}
}

func TestANewTreeEveryTRoundsBreaksThePromise(t *testing.T) {
	got := simtest.Run(t, sim.Config{N: 16, Algorithm: flood.Min, Duration: sim.Rounds(20), Adversary: simtest.Script(4, func(round int) (edges [][2]int) {
		r := sim.Rand(round / 4)
		for u := 1; u < 16; u++ {
			edges = append(edges, [2]int{r.IntN(u), u})
		}
		return edges
	})})
	if got.Status != sim.Violation || !strings.Contains(got.Detail, "4-interval connectivity broke: the edges common to rounds 1 to 4") {
		t.Errorf("%s: %s", got.Status, got.Detail)
	}
}

func TestRepeatedEdgesDeliverOnce(t *testing.T) {
	for interval := range 3 {
		got := simtest.RunOK(t, sim.Config{N: 3, Algorithm: flood.Min, Duration: sim.Rounds(1),
			Adversary: simtest.Script(interval, func(int) [][2]int { return [][2]int{{0, 1}, {1, 0}, {1, 2}, {0, 1}} })})
		if got.Messages != 3 || got.Deliveries != 4 || got.Bits != 6 {
			t.Errorf("interval %d: %+v", interval, got)
		}
	}
}

func TestAnEdgeOutsideTheNetworkIsAnError(t *testing.T) {
	for _, edge := range [][2]int{{0, 2}, {-1, 0}, {1, 1}} {
		got := simtest.Run(t, sim.Config{N: 2, Algorithm: flood.Min, Adversary: simtest.Script(1, func(int) [][2]int { return [][2]int{edge} })})
		if got.Status != sim.Error || !strings.Contains(got.Detail, "does not join two of the 2 nodes") {
			t.Errorf("%v: %s: %s", edge, got.Status, got.Detail)
		}
	}
}

func TestBuiltInAdversariesKeepAnyPromise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		interval := rapid.IntRange(1, 9).Draw(t, "interval")
		random := adversary.RandomParams{Interval: interval, ExtraEdges: rapid.IntRange(0, 3).Draw(t, "extra")}
		simtest.RunOK(t, sim.Config{
			N: rapid.IntRange(2, 30).Draw(t, "n"), Seed: rapid.Uint64().Draw(t, "seed"), Algorithm: flood.Min, Duration: sim.Rounds(50),
			Adversary: rapid.SampledFrom([]sim.Adversary{
				adversary.RandomPath.With(random), adversary.RandomTree.With(random), adversary.Frontier.With(adversary.Promise{Interval: interval}),
			}).Draw(t, "adversary"),
		})
	})
}
