package gossip_test

import (
	"math"
	"testing"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/gossip"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func mode(name string, fanout int) sim.Algorithm {
	return gossip.Gossip.With(gossip.Params{Mode: name, Fanout: fanout})
}

// The references are means of 20,000 runs of a separate simulation.
func TestMeansAtAThousandNodes(t *testing.T) {
	for name, want := range map[string][2]float64{"push": {18.04, 1.32}, "pull": {13.77, 1.34}, "push-pull": {9.15, 0.50}} {
		got := simtest.Trials(t, sim.Config{N: 1000, Algorithm: mode(name, 1), Adversary: adversary.Static}, 2000, simtest.Rounds)
		if simtest.Near(t, name, got, want[0], 0.01); math.Abs(got.SD/want[1]-1) > 0.1 {
			t.Errorf("%s: sd %.2f, want %.2f", name, got.SD, want[1])
		}
	}
}

func TestACallSeesTheStartOfItsRound(t *testing.T) {
	path := adversary.Static.With(adversary.StaticParams{Graph: "path"})
	for _, name := range []string{"push", "pull", "push-pull"} {
		if got := simtest.RunOK(t, sim.Config{N: 30, Algorithm: mode(name, 2), Adversary: path}); got.CompletedAt != 29 {
			t.Errorf("%s to both neighbours crossed 29 edges in %d rounds", name, got.CompletedAt)
		}
	}
}

func TestFanoutIsOfDistinctPeersAndEmptyRepliesAreFree(t *testing.T) {
	for name, messages := range map[string]int{"push": 9, "pull": 9*9 + 9, "push-pull": 10*9 + 9} {
		got := simtest.RunOK(t, sim.Config{N: 10, Algorithm: mode(name, 9), Adversary: adversary.Static})
		if got.CompletedAt != 1 || got.Messages != messages || got.Deliveries != messages {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

// Pushing from the centre of a star is collecting coupons.
func TestPeersAreUniformAmongNeighbours(t *testing.T) {
	star := adversary.Static.With(adversary.StaticParams{Graph: "star"})
	want := 5 * (1 + 1.0/2 + 1.0/3 + 1.0/4 + 1.0/5)
	simtest.Near(t, "rounds", simtest.Trials(t, sim.Config{N: 6, Algorithm: mode("push", 1), Adversary: star}, 4000, simtest.Rounds), want, 0)
}
