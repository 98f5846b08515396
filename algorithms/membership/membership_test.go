package membership

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/detector"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func seconds(count int) sim.Duration { return sim.Time(time.Duration(count) * time.Second) }

func both(d detector.Config) []sim.Algorithm {
	w := Watching{Interval: seconds(1), Detector: d}
	return []sim.Algorithm{Heartbeat.With(w), Membership.With(Params{Watching: w})}
}

func TestLoadIsLinearForHeartbeatsAndFlatForGossip(t *testing.T) {
	for _, n := range []int{30, 120} {
		for i, want := range []float64{float64(n - 1), 3 * (1 + 3/float64(n))} {
			got := simtest.RunOK(t, sim.Config{N: n, Algorithm: both(detector.Preset("plain"))[i], Adversary: adversary.Static, Duration: seconds(40)})
			if math.Abs(got.Metrics["packets_per_node_s"]/want-1) > 0.03 || got.Metrics["false_deaths"] > 0 {
				t.Errorf("n %d: %v, want %v packets", n, got.Metrics, want)
			}
		}
	}
}

func TestAFixedTimeoutFiresThatLongAfterTheLastBeat(t *testing.T) {
	config := sim.Config{N: 5, Algorithm: both(detector.Preset("timeout"))[0], Adversary: adversary.Static, Faults: []sim.Fault{{Kind: "crash", Count: new(1), At: seconds(10)}}}
	if got := simtest.Trials(t, config, 400, simtest.Metric("all_dead_s")); got.Min < 4.002 || got.Max > 5.002 || got.Max-got.Min < 0.9 {
		t.Errorf("%+v", got)
	}
}

func TestCassandraConvictsAfter20SecondsAndNotAfter10(t *testing.T) {
	for _, a := range both(detector.Preset("cassandra")) {
		for pause, convicts := range map[int]bool{10: false, 20: true} {
			config := sim.Config{N: 20, Algorithm: a, Adversary: adversary.Static, Duration: seconds(160), Faults: []sim.Fault{{Kind: "pause", Nodes: []sim.Node{7}, At: seconds(120), For: seconds(pause)}}}
			// The timeout is 18.4 mean intervals, so through gossip 20 s is close to the line: not every run convicts.
			convicted := simtest.Trials(t, config, 20, func(r sim.Result) float64 {
				if r.NodeValues["false_deaths"][7] > 0 || r.Metrics["missing_pairs"] > 0 {
					t.Errorf("%s, %d s: the paused node accused others, or was not taken back: %v", a.Name, pause, r.Metrics)
				}
				return min(1, r.Metrics["false_deaths"])
			})
			if convicts && convicted.Mean < 0.5 || !convicts && convicted.Mean > 0 {
				t.Errorf("%s, %d s: convicted in %v of runs", a.Name, pause, convicted.Mean)
			}
		}
	}
}

func TestPhiAdaptsToJitterAndATimeoutDoesNot(t *testing.T) {
	mistakes := func(d detector.Config, jitter time.Duration) float64 {
		network := sim.Network{Latency: sim.Latency{Distribution: "lognormal", Mean: sim.Time(100 * time.Millisecond), SD: sim.Time(jitter)}}
		return simtest.RunOK(t, sim.Config{N: 4, Algorithm: both(d)[0], Adversary: adversary.Static, Network: network, Duration: seconds(600)}).Metrics["false_suspicions"]
	}
	timeout, phi := detector.Config{Name: "timeout", Timeout: 1100 * time.Millisecond}, detector.Preset("plain")
	phi.Model = "normal"
	if calm, jittery, adapted := mistakes(timeout, 1e7), mistakes(timeout, 5e7), mistakes(phi, 5e7); calm > 0 || adapted*10 > jittery {
		t.Errorf("the timeout made %v and %v mistakes, and phi %v", calm, jittery, adapted)
	}
}

func TestViewsAgreeAfterAnyFaultsHeal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := sim.Config{
			N: 10, Seed: rapid.Uint64().Draw(t, "seed"), Adversary: adversary.Static, Duration: seconds(200),
			Algorithm: rapid.SampledFrom(both(detector.Preset(rapid.SampledFrom([]string{"cassandra", "plain"}).Draw(t, "detector")))).Draw(t, "algorithm"),
		}
		for range rapid.IntRange(1, 3).Draw(t, "faults") {
			config.Faults = append(config.Faults, sim.Fault{
				Kind:  rapid.SampledFrom([]string{"crash", "restart", "join", "leave", "pause", "slow", "partition"}).Draw(t, "kind"),
				Nodes: []sim.Node{sim.Node(rapid.IntRange(1, 9).Draw(t, "node"))}, At: seconds(rapid.IntRange(0, 30).Draw(t, "at")), For: seconds(rapid.IntRange(1, 30).Draw(t, "for")),
			})
		}
		if got := simtest.RunOK(t, config).Metrics; got["missing_pairs"] > 0 {
			t.Fatalf("%v", got)
		}
	})
}
