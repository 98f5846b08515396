package flood_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func TestFrontierForcesNMinusOneRounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 80).Draw(t, "n")
		frontier := adversary.Frontier.With(adversary.Promise{Interval: rapid.IntRange(1, 9).Draw(t, "interval")})
		source := flood.Params{Source: sim.Node(rapid.IntRange(0, n-1).Draw(t, "source"))}
		for _, a := range []sim.Algorithm{flood.Flood.With(source), flood.Min} {
			if got := simtest.RunOK(t, sim.Config{N: n, Algorithm: a, Adversary: frontier}); got.CompletedAt != n-1 {
				t.Fatalf("%s took %d rounds", a.Name, got.CompletedAt)
			}
		}
	})
}

func TestFloodOnAPath(t *testing.T) {
	got := simtest.RunOK(t, sim.Config{N: 5, Algorithm: flood.Flood.With(flood.Params{Source: 1}), Adversary: adversary.Static.With(adversary.StaticParams{Graph: "path"})})
	if !slices.Equal(got.NodeValues["informed_at"], []int{0, -1, 0, 1, 2}) || !slices.Equal(got.NodeValues["parent"], []int{1, -1, 1, 2, 3}) ||
		got.Messages != 1+3+4 || got.Deliveries != 2+5+7 {
		t.Errorf("%+v", got)
	}
}

func TestRandomPathsAreEasy(t *testing.T) {
	for n, want := range map[int]float64{64: 5.7, 1024: 8.8} {
		simtest.Near(t, "rounds", simtest.Trials(t, sim.Config{N: n, Algorithm: flood.Flood, Adversary: adversary.RandomPath}, 400, simtest.Rounds), want, 0.1)
	}
}
