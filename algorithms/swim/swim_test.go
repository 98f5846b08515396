package swim

import (
	"math"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

func seconds(count float64) sim.Duration {
	return sim.Time(time.Duration(count * float64(time.Second)))
}

func config(n int, preset string, edit func(*Params), faults ...sim.Fault) sim.Config {
	p := Preset(preset)
	if edit != nil {
		edit(&p)
	}
	return sim.Config{N: n, Algorithm: SWIM.With(p), Adversary: adversary.Static, Faults: faults}
}

func crashAt(at float64) sim.Fault { return sim.Fault{Kind: "crash", Count: new(1), At: seconds(at)} }

func TestACrashIsFirstProbedAfter158Periods(t *testing.T) {
	for _, n := range []int{16, 200} {
		c := config(n, "paper", func(p *Params) { p.Targets = "random" }, crashAt(1))
		c.Duration = seconds(30)
		want := 1 / (1 - math.Pow(1-1/float64(n-1), float64(n-1)))
		simtest.Near(t, "periods", simtest.Trials(t, c, 32_000/n+1000, simtest.Metric("first_probe_period")), want, 0)
	}
}

func TestLoadIsTwoMessagesAPeriodForAnyN(t *testing.T) {
	for _, n := range []int{8, 64, 512} {
		c := config(n, "paper", nil)
		c.Duration = seconds(100)
		if got := 2 * simtest.RunOK(t, c).Metrics["packets_per_node_s"]; math.Abs(got-2) > 0.001 {
			t.Errorf("n %d: %v messages", n, got)
		}
	}
}

func TestProbesOfLiveNodesFailAsThePaperPredicts(t *testing.T) {
	const n, periods, q = 20, 100, 0.85
	for _, helpers := range []int{1, 3} {
		c := config(n, "paper", func(p *Params) { p.IndirectChecks, p.SuspicionMult = helpers, 1000 })
		c.Duration, c.Network.Loss = seconds(2*periods), 1-q
		got := simtest.Trials(t, c, 40, func(r sim.Result) float64 { return r.Metrics["false_suspicions"] / n / (periods - 1) })
		simtest.Near(t, "failed probes", got, (1-q*q)*math.Pow(1-math.Pow(q, 4), float64(helpers)), 0)
	}
}

func TestRoundRobinProbesEveryoneWithinTwoPasses(t *testing.T) {
	got := simtest.Trials(t, config(3, "paper", nil, crashAt(5)), 500, simtest.Metric("first_probe_period"))
	if got.Max > 3 || got.Max < 2 {
		t.Errorf("the slowest first probe came in period %v", got.Max)
	}
}

// The references are means and deviations measured on real memberlist v0.7.0.
func TestDetectionMatchesMemberlist(t *testing.T) {
	for _, m := range []struct{ n, crashes, loss, firstDead, firstDeadSD, toAll, toAllSD float64 }{
		{16, 150, 0, 6.64, 0.73, 0.200, 0.075}, {16, 150, 0.1, 6.65, 0.77, 0.211, 0.072}, {64, 30, 0, 8.98, 0.72, 0.332, 0.115},
	} {
		c := config(int(m.n), "lan", nil, crashAt(20))
		c.Network.Loss = m.loss
		simtest.Near(t, "first dead", simtest.Trials(t, c, 300, simtest.Metric("first_dead_s")), m.firstDead, 3*m.firstDeadSD/math.Sqrt(m.crashes))
		toAll := simtest.Trials(t, c, 300, func(r sim.Result) float64 { return r.Metrics["all_dead_s"] - r.Metrics["first_dead_s"] })
		simtest.Near(t, "first to all", toAll, m.toAll, 3*m.toAllSD/math.Sqrt(m.crashes))
	}
}

func TestACutOffNodeIsEvictedAndReturnsAsInMemberlist(t *testing.T) {
	for length, want := range map[float64][2]bool{3: {false, true}, 10: {true, true}, 60: {true, true}, 180: {true, false}} {
		c := config(16, "lan", nil, sim.Fault{Kind: "partition", Count: new(1), At: seconds(10), For: seconds(length)})
		c.Duration = seconds(length + 200)
		evicted := simtest.Trials(t, c, 20, func(r sim.Result) float64 { return min(1, r.Metrics["false_deaths"]) })
		apart := simtest.Trials(t, c, 20, func(r sim.Result) float64 { return min(1, r.Metrics["missing_pairs"]) })
		if got := [2]bool{evicted.Mean > 0.5, apart.Mean < 0.5}; got != want {
			t.Errorf("cut for %v s: evicted in %v of runs, apart at the end in %v", length, evicted.Mean, apart.Mean)
		}
	}
}

func TestReconnectionHealsALongPartition(t *testing.T) {
	for reconnect, healed := range map[float64]bool{0: false, 30: true} {
		c := config(16, "lan", func(p *Params) { p.ReconnectInterval = seconds(reconnect) }, sim.Fault{Kind: "partition", Count: new(8), For: seconds(400)})
		c.Duration = seconds(700)
		if got := simtest.RunOK(t, c).Metrics["missing_pairs"]; (got == 0) != healed {
			t.Errorf("reconnecting every %v s: %v pairs apart", reconnect, got)
		}
	}
}

func TestJoinsLeavesAndRestartsEndInAgreement(t *testing.T) {
	for _, preset := range []string{"lan", "paper"} {
		c := config(24, preset, nil,
			sim.Fault{Kind: "join", Nodes: []sim.Node{20, 21, 22}, At: seconds(5), Over: seconds(200)},
			sim.Fault{Kind: "leave", Nodes: []sim.Node{7}, At: seconds(300)},
			sim.Fault{Kind: "restart", Nodes: []sim.Node{0}, At: seconds(400), For: seconds(60)})
		c.Duration = seconds(700)
		got := simtest.RunOK(t, c).Metrics
		if _, agreed := got["agree_s"]; !agreed || got["missing_pairs"]+got["false_deaths"]+got["undetected"] != 0 || got["crashes"] != 1 {
			t.Errorf("%s: %v", preset, got)
		}
	}
}

func TestSharedTablesBehaveExactlyLikePrivateOnes(t *testing.T) {
	kinds := []string{"crash", "restart", "join", "leave", "pause", "slow", "partition", "cut"}
	rapid.Check(t, func(t *rapid.T) {
		p := Preset(rapid.SampledFrom([]string{"lan", "local", "paper"}).Draw(t, "preset"))
		p.DisableTCPPings, p.ReconnectInterval = rapid.Bool().Draw(t, "no tcp"), seconds(float64(rapid.IntRange(0, 1).Draw(t, "reconnect")*10))
		c := sim.Config{
			N: rapid.IntRange(12, 24).Draw(t, "n"), Seed: rapid.Uint64().Draw(t, "seed"), Adversary: adversary.Static, Duration: seconds(150),
			Network: sim.Network{Loss: rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "loss"), Latency: sim.Latency{Mean: sim.Rounds(rapid.IntRange(1, 300).Draw(t, "latency"))}},
		}
		for range rapid.IntRange(1, 4).Draw(t, "faults") {
			c.Faults = append(c.Faults, sim.Fault{
				Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Count: new(rapid.IntRange(1, 2).Draw(t, "count")),
				At: sim.Rounds(rapid.IntRange(0, 80_000).Draw(t, "at")), For: sim.Rounds(rapid.IntRange(1, 60_000).Draw(t, "for")),
			})
		}
		var results [2]sim.Result
		for i := range results {
			c.Algorithm = sim.NewPlugin("swim", "", p, func(env *sim.Env, p Params) (*sim.Protocol, error) { return newSWIM(env, p, i == 1) })
			results[i] = simtest.RunOK(t, c)
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Fatalf("shared:  %+v\nprivate: %+v", results[0], results[1])
		}
	})
}
