package tokens

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func strategy(name string) sim.Algorithm { return Tokens.With(Params{Strategy: name, Start: "spread"}) }

func TestPipeliningSpeedsUpWithTheInterval(t *testing.T) {
	const n = 48
	for _, interval := range []int{2, 4, 8, 16} {
		got := simtest.RunOK(t, sim.Config{N: n, Algorithm: strategy("pipelined"), Adversary: adversary.Frontier.With(adversary.Promise{Interval: interval})})
		if bound := 4 * n * n / interval; got.CompletedAt > bound || got.CompletedAt < bound*9/10 {
			t.Errorf("interval %d: %d rounds, against %d", interval, got.CompletedAt, bound)
		}
	}
}

func TestCodingBeatsForwardingAgainstFrontier(t *testing.T) {
	var forwarding [2]float64
	for i, n := range []int{32, 96} {
		if got := simtest.Trials(t, sim.Config{N: n, Algorithm: strategy("coded"), Adversary: adversary.Frontier}, 5, simtest.Rounds); got.Max > float64(4*n) {
			t.Errorf("n = k = %d: coding took %v rounds", n, got.Max)
		}
		forwarding[i] = simtest.Trials(t, sim.Config{N: n, Algorithm: strategy("random"), Adversary: adversary.Frontier}, 5, simtest.Rounds).Mean
	}
	if forwarding[1] < 4*forwarding[0] {
		t.Errorf("forwarding grew only from %v to %v rounds as n tripled", forwarding[0], forwarding[1])
	}
}

func TestFreeEdgeStallsTheRandomStrategies(t *testing.T) {
	const n = 32
	for name, want := range map[string]sim.Status{"phased": sim.OK, "random": sim.Incomplete, "coded": sim.Incomplete} {
		got := simtest.Run(t, sim.Config{N: n, Algorithm: strategy(name), Adversary: adversary.FreeEdge, Limit: sim.Rounds(2 * n * n)})
		if got.Status != want || want == sim.OK && got.CompletedAt != n*n-1 {
			t.Errorf("%s: %s after %d rounds", name, got.Status, got.Rounds)
		}
	}
}

func TestAWrongSumIsCaught(t *testing.T) {
	r := &run{env: simtest.Env(t, 2), k: 2}
	node := coder{basis: []uint64{0b11, r.payload(0) ^ r.payload(1), 0b10, r.payload(1)}, codingRules: &codingRules{k: 2, width: 2}}
	if err := r.checkDecoding([]coder{node}); err != nil {
		t.Fatal(err)
	}
	if node.basis[1]++; r.checkDecoding([]coder{node}) == nil {
		t.Error("a damaged payload passed")
	}
}

func TestCountFindsNUnderEveryConnectedAdversary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 34).Draw(t, "n")
		a := rapid.SampledFrom([]sim.Adversary{
			adversary.Static, adversary.RandomPath, adversary.RandomTree, adversary.Frontier, adversary.Isolate, adversary.FreeEdge, adversary.Spooling,
			adversary.DynamicStar, adversary.Static.With(adversary.StaticParams{Graph: "path"}),
		}).Draw(t, "adversary")
		rounds := 0
		for k := 1; k < 2*n; k *= 2 {
			rounds += 2*k*k - k
		}
		if got := simtest.RunOK(t, sim.Config{N: n, Seed: rapid.Uint64().Draw(t, "seed"), Algorithm: Count, Adversary: a}); got.Metrics["count"] != float64(n) || got.Rounds != rounds {
			t.Fatalf("want %d rounds: %+v", rounds, got)
		}
	})
}

func TestAWrongCountIsAViolation(t *testing.T) {
	got := simtest.Run(t, sim.Config{N: 4, Algorithm: Count, Adversary: simtest.Script(0, func(int) [][2]int { return [][2]int{{0, 1}, {2, 3}} })})
	if got.Status != sim.Violation || !strings.Contains(got.Detail, "node 0 counts 2 nodes, not 4") {
		t.Errorf("%s: %s", got.Status, got.Detail)
	}
}
