package queue_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/queue"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func TestIsolateStarvesRequestsThatAreNotCopied(t *testing.T) {
	for n := 3; n < 12; n++ {
		config := sim.Config{N: n, Seed: uint64(n), Algorithm: queue.NoCopies, Adversary: adversary.Isolate}
		if got := simtest.Run(t, config); got.Status != sim.Incomplete || got.Metrics["served"] != 0 || got.Messages != got.Rounds {
			t.Errorf("n %d: %+v", n, got)
		}
		config.Algorithm = queue.One
		simtest.RunOK(t, config)
	}
}

func TestTheContrastsWorkOnFriendlyGraphs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 14).Draw(t, "n")
		w := anyWorkload(t, n)
		config := sim.Config{
			N: n, Seed: rapid.Uint64().Draw(t, "seed"), Network: sim.Network{Latency: sim.Latency{Distribution: "uniform", Max: sim.Rounds(4)}},
			Adversary: adversary.Static.With(adversary.StaticParams{Graph: rapid.SampledFrom([]string{"complete", "tree", "grid"}).Draw(t, "graph")}),
		}
		for _, config.Algorithm = range []sim.Algorithm{queue.Arrow.With(w), queue.NoCopies.With(w)} {
			if got := simtest.RunOK(t, config); got.Metrics["served"] != float64(w.Requests.K) {
				t.Fatalf("%+v", got)
			}
		}
	})
}

func TestArrowCostsTheTreeDistanceAndFailsUnderRewiring(t *testing.T) {
	config := sim.Config{N: 10, Adversary: path, Algorithm: queue.Arrow.With(list(0, queue.Ask{Node: 7}, queue.Ask{Node: 3, At: 50}))}
	if got := simtest.RunOK(t, config); got.Messages != 7+4 || got.NodeValues["enqueued_at"][3] != 54 || got.NodeValues["predecessor"][3] != 7 {
		t.Errorf("%+v", got)
	}
	config.N, config.Adversary = 100, adversary.RandomPath
	if got := simtest.Run(t, config); got.Status != sim.Incomplete {
		t.Errorf("%+v", got)
	}
}
