package gossip_test

import (
	"math"
	"strconv"
	"strings"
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

// Demers et al., Xerox report CSL-89-1, tables 1 to 3: residue, traffic and t_last at n = 1000.
func TestDemersTables(t *testing.T) {
	for p, rows := range map[gossip.RumorParams][]string{
		{Mode: "push", Feedback: true, Stop: "counter"}: {".18 1.7 16.8", ".037 3.3 16.9", ".011 4.5 17.4", ".0036 5.6 17.5", ".0012 6.7 17.7"},
		{Mode: "push", Feedback: false, Stop: "coin"}:   {".96 .04 38.", ".20 1.6 33.", ".060 2.8 32.", ".021 3.9 32.", ".008 4.9 32."},
		{Mode: "pull", Feedback: true, Stop: "counter"}: {".031 2.7 17.6", ".00058 4.5 15.4"},
	} {
		for i, row := range rows {
			p.K = i + 1
			for column, metric := range []string{"residue", "traffic", "t_last"} {
				got := simtest.Trials(t, sim.Config{N: 1000, Algorithm: gossip.Rumor.With(p), Adversary: adversary.Static}, 150, simtest.Metric(metric))
				// Sampling error includes one unit in the last printed digit.
				printed := strings.Fields(row)[column]
				want, _ := strconv.ParseFloat(printed, 64)
				if unit := math.Pow10(strings.Index(printed, ".") + 1 - len(printed)); math.Abs(got.Mean-want) > max(0.1*want, 4*got.StandardError()+unit) {
					t.Errorf("%+v: %s is %.3g, want %v", p, metric, got.Mean, want)
				}
			}
		}
	}
}

func TestPushSumConservesMassUnlessItIsLost(t *testing.T) {
	config := sim.Config{N: 200, Algorithm: gossip.PushSum, Adversary: adversary.RandomTree}
	if got := simtest.RunOK(t, config).Metrics; got["relative_error"] > 1e-6 || got["mass"] != 1 {
		t.Errorf("%v", got)
	}
	config.Network.Loss = 0.1
	got := simtest.RunOK(t, config)
	if want := math.Pow(0.95, float64(got.Rounds)); got.Metrics["relative_error"] < 1e-5 || math.Abs(math.Log(got.Metrics["mass"]/want)) > 0.4 {
		t.Errorf("%v, want a mass near %v", got.Metrics, want)
	}
}

func TestDigestsSaveBytesAndNoRounds(t *testing.T) {
	var results [2]sim.Result
	for i, exchange := range []string{"whole", "digest"} {
		a := simtest.Edit(gossip.AntiEntropy, func(p *gossip.AntiEntropyParams) { p.Exchange = exchange })
		results[i] = simtest.RunOK(t, sim.Config{N: 50, Algorithm: a, Adversary: adversary.Static})
	}
	whole, digest := results[0], results[1]
	if whole.Metrics["bytes_per_node_round"] != 4+4+100*112 || digest.Bits*5 > whole.Bits || whole.Rounds != digest.Rounds || whole.Rounds <= 100 {
		t.Errorf("whole: %v in %d rounds; digest: %v in %d", whole.Metrics, whole.Rounds, digest.Metrics, digest.Rounds)
	}
}
