package memberlist

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/memberlist"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/swim"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/sim"
)

var (
	full = flag.Bool("full", false, "run every setting, which takes several minutes")
	cost = flag.Bool("cost", false, "measure the CPU time of a quiet cluster of 1,024 real nodes")
)

type setting struct {
	preset    string
	n         int
	latencyMS int
	loss      float64
	tcp       bool
	trials    int
}

var settings = []setting{
	{"lan", 16, 1, 0.1, false, 150},
	{"lan", 16, 1, 0, true, 200},
	{"lan", 16, 1, 0.3, false, 200},
	{"lan", 32, 100, 0.3, true, 100},
	{"lan", 64, 20, 0.05, false, 60},
	{"lan", 128, 50, 0.15, false, 24},
	{"lan", 256, 1, 0.1, true, 16},
	{"wan", 16, 100, 0.2, false, 150},
	{"wan", 64, 50, 0.1, true, 50},
	{"local", 24, 5, 0.05, false, 150},
}

func (s setting) actual() *memberlist.Config {
	config := map[string]func() *memberlist.Config{
		"lan": memberlist.DefaultLANConfig, "wan": memberlist.DefaultWANConfig, "local": memberlist.DefaultLocalConfig,
	}[s.preset]()
	config.DisableTcpPings = !s.tcp
	config.EnableCompression = false // the model counts bytes before compression
	return config
}

func (s setting) latency() time.Duration { return time.Duration(s.latencyMS) * time.Millisecond }

func (s setting) model(duration time.Duration, faults ...sim.Fault) sim.Config {
	p := swim.Preset(s.preset)
	p.DisableTCPPings = !s.tcp
	return sim.Config{
		N: s.n, Algorithm: swim.SWIM.With(p), Adversary: adversary.Static, Duration: sim.Time(duration), Faults: faults,
		Network: sim.Network{Loss: s.loss, Latency: sim.Latency{Mean: sim.Time(s.latency())}},
	}
}

// sample runs fresh real clusters, and summarises each of the numbers that measure returns.
func (s setting) sample(t *testing.T, measure func(*cluster) []float64) (summaries []stats.Summary) {
	var mutex sync.Mutex
	var group sync.WaitGroup
	samples, workers := map[int][]float64{}, runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for trial := worker; trial < s.trials; trial += workers {
				var values []float64
				t.Run("", func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) {
						c, err := form(s.n, s.latency(), s.actual)
						defer c.stop()
						if err != nil {
							t.Fatal(err)
						}
						c.locked(func() { c.loss = s.loss })
						values = measure(c)
					})
				})
				mutex.Lock()
				for i, value := range values {
					samples[i] = append(samples[i], value)
				}
				mutex.Unlock()
			}
		})
	}
	group.Wait()
	for i := range len(samples) {
		summaries = append(summaries, stats.Summarise(samples[i]))
	}
	return summaries
}

// agree allows a share of the real mean, or four pooled standard errors where that is more.
func agree(actual, model stats.Summary, share float64) bool {
	return math.Abs(actual.Mean-model.Mean) <= max(share*actual.Mean, 4*math.Hypot(actual.StandardError(), model.StandardError()))
}

func TestAgreeCanFail(t *testing.T) {
	if agree(stats.Summarise([]float64{10, 10.1}), stats.Summarise([]float64{11, 11.1}), 0.05) {
		t.Error("10% apart passed as within 5%")
	}
}

func compare(t *testing.T, what string, actual, model stats.Summary, share float64) {
	if fmt.Printf(" %.3g ±%.2g / %.3g |", actual.Mean, actual.High-actual.Mean, model.Mean); !agree(actual, model, share) {
		t.Errorf("%s: memberlist %.4g, model %.4g", what, actual.Mean, model.Mean)
	}
}

// Each cluster runs 60 periods under loss, over which its rates are taken, and then one node crashes.
func TestCrashes(t *testing.T) {
	fmt.Println("Each cell: memberlist ± its 95% interval / the model")
	fmt.Println("| Preset | n | Latency, ms | Loss | TCP pings | Clusters | First dead, s | First to all, s | Packets | Bytes | False suspicions |")
	for i, s := range settings {
		if i > 0 && !*full {
			break
		}
		length := 60 * s.actual().ProbeInterval
		actual := s.sample(t, func(c *cluster) []float64 {
			load := c.load(length)
			first, rest := c.crash()
			return []float64{first, rest, load.packets, load.bytes, 1000 * load.suspicions}
		})
		trials := 10 * s.trials
		crashing, quiet := s.model(0, sim.Fault{Kind: "crash", Count: new(1), At: sim.Time(length)}), s.model(length)
		fmt.Printf("| %s | %d | %d | %.0f%% | %t | %d |", s.preset, s.n, s.latencyMS, 100*s.loss, s.tcp, s.trials)
		compare(t, "first dead", actual[0], simtest.Trials(t, crashing, trials, simtest.Metric("first_dead_s")), 0.05)
		compare(t, "first to all", actual[1], simtest.Trials(t, crashing, trials, simtest.Metric("spread_s")), 0.15)
		compare(t, "packets", actual[2], simtest.Trials(t, quiet, s.trials, simtest.Metric("packets_per_node_s")), 0.05)
		compare(t, "bytes", actual[3], simtest.Trials(t, quiet, s.trials, simtest.Metric("bytes_per_node_s")), 0.15)
		compare(t, "false suspicions", actual[4], simtest.Trials(t, quiet, s.trials, func(r sim.Result) float64 {
			return 1000 * r.Metrics["false_suspicions"] / (3600 * r.Metrics["node_hours"])
		}), 0.15)
		fmt.Println()
	}
}

func TestCutOffNode(t *testing.T) {
	const settling = 200 * time.Second
	s := setting{"lan", 16, 1, 0, true, 16}
	if *full {
		s.trials = 100
	}
	share := map[bool]float64{true: 1}
	fmt.Println("| Cut for, s | Evicted | Back at the end |")
	for _, length := range []time.Duration{3 * time.Second, 10 * time.Second, 60 * time.Second, 105 * time.Second, 120 * time.Second, 180 * time.Second} {
		actual := s.sample(t, func(c *cluster) (outcome []float64) {
			// The model starts in mid-life. A new node makes no push/pull for a period, which would shift the outcomes.
			time.Sleep(time.Minute + rand.N(time.Minute))
			c.locked(func() { c.transports[5].cutOff = true })
			time.Sleep(length)
			c.locked(func() { c.transports[5].cutOff = false })
			time.Sleep(settling)
			back := c.agrees()
			c.locked(func() { outcome = []float64{share[len(c.verdicts[name(5)]) > 0], share[back]} })
			return outcome
		})
		model := s.model(length+settling, sim.Fault{Kind: "partition", Nodes: []sim.Node{5}, For: sim.Time(length)})
		fmt.Printf("| %.0f |", length.Seconds())
		for i, outcome := range []func(sim.Result) float64{
			func(r sim.Result) float64 { return share[r.NodeValues["falsely_declared_dead"][5] > 0] },
			func(r sim.Result) float64 { return share[r.Metrics["missing_pairs"] == 0] },
		} {
			// A share has the error that the model's own value implies, even when every real cluster ended alike.
			predicted := simtest.Trials(t, model, 200, outcome)
			actual[i].SD = max(actual[i].SD, predicted.SD, 0.25)
			compare(t, "outcome", actual[i], predicted, 0)
		}
		fmt.Println()
	}
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail for this process
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// This is a benchmark in the form of a test, which synctest requires.
func TestCostOfMemberlist(t *testing.T) {
	if !*cost {
		t.Skip("needs -cost")
	}
	synctest.Test(t, func(t *testing.T) {
		c, err := form(1024, time.Millisecond, memberlist.DefaultLANConfig)
		defer c.stop()
		if err != nil {
			t.Fatal(err)
		}
		before := cpuSeconds()
		time.Sleep(200 * time.Second)
		fmt.Printf("%.0f µs of CPU per node-second\n", (cpuSeconds()-before)*1e6/1024/200)
	})
}

func TestACrashOfANodeAlreadyHeldDeadIsDetectedAtOnce(t *testing.T) {
	measured := setting{"lan", 2, 1, 0, true, 1}.sample(t, func(c *cluster) []float64 {
		c.locked(func() { c.transports[0].cutOff = true })
		time.Sleep(time.Minute)
		first, rest := c.crash()
		return []float64{first, rest}
	})
	if first, rest := measured[0].Mean, measured[1].Mean; first != 0 || rest != 0 {
		t.Errorf("the first verdict came after %v s, and the last %v s later", first, rest)
	}
}
