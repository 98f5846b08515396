package sim_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/algorithms/gossip"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/sim"
)

type port = sim.Port[string]

// transcript has node 0 send a packet and a reliable message to the last node in rounds 0, 10 and 20.
func transcript(t *testing.T, config sim.Config) string {
	var log []string
	config.Duration = sim.Rounds(60)
	config.Algorithm = algorithm(func(env *sim.Env) *sim.Protocol {
		return &sim.Protocol{Nodes: sim.Events(sim.Spawn(env, func(int) int { return 0 }), sim.Handlers[int, string]{
			Start: func(_ *int, p *port) {
				for i := 0; p.ID() == 0 && i < 3; i++ {
					p.After(10*i, sim.Timer{})
				}
			},
			Wake: func(_ *int, p *port, _ sim.Timer) {
				p.Send(env.N-1, "udp", 8)
				p.SendReliable(env.N-1, "tcp", 8)
			},
			Receive: func(_ *int, p *port, _ int, m *string) { log = append(log, fmt.Sprint(*m, "@", p.Round())) },
		})}
	})
	simtest.RunOK(t, config)
	return strings.Join(log, " ")
}

func TestDelivery(t *testing.T) {
	at := sim.Rounds
	first, last := []sim.Node{0}, []sim.Node{3}
	const undisturbed = "udp@3 tcp@3 udp@13 tcp@13 udp@23 tcp@23"
	for name, c := range map[string]struct {
		network sim.Network
		faults  []sim.Fault
		want    string
	}{
		"routed, a round a hop":   {want: undisturbed},
		"direct":                  {network: sim.Network{Delivery: "direct"}},
		"latency rounds each hop": {network: sim.Network{Latency: sim.Latency{Mean: sim.Time(1600 * time.Microsecond)}}, want: "udp@6 tcp@6 udp@16 tcp@16 udp@26 tcp@26"},
		"a delay is at least 1":   {network: sim.Network{Latency: sim.Latency{Mean: sim.Time(time.Microsecond)}}, want: undisturbed},
		"a matrix is round trips": {network: sim.Network{Latency: sim.Latency{RoundTrips: [][]time.Duration{{0, 4e6}, {8e6, 0}}}}, want: "udp@8 tcp@8 udp@18 tcp@18 udp@28 tcp@28"},
		"reliable ignores loss":   {network: sim.Network{Loss: 1}, want: "tcp@3 tcp@13 tcp@23"},
		"a crashed node relays":   {faults: []sim.Fault{{Kind: "crash", Nodes: []sim.Node{1}}}, want: undisturbed},
		"faults come first":       {faults: []sim.Fault{{Kind: "crash", Nodes: last, At: at(13)}}, want: "udp@3 tcp@3"},
		"a crash cancels timers":  {faults: []sim.Fault{{Kind: "crash", Nodes: first, At: at(10)}}, want: "udp@3 tcp@3"},
		"restart":                 {faults: []sim.Fault{{Kind: "restart", Nodes: first, At: at(5), For: at(30)}}, want: "udp@3 tcp@3 udp@38 tcp@38 udp@48 tcp@48 udp@58 tcp@58"},
		"join":                    {faults: []sim.Fault{{Kind: "join", Nodes: last, At: at(13)}}, want: "udp@13 tcp@13 udp@23 tcp@23"},
		"leave":                   {faults: []sim.Fault{{Kind: "leave", Nodes: last, At: at(5), For: at(10)}}, want: "udp@3 tcp@3 udp@13 tcp@13"},
		"a pause holds mail":      {faults: []sim.Fault{{Kind: "pause", Nodes: last, At: at(5), For: at(25)}}, want: "udp@3 tcp@3 udp@30 tcp@30 udp@30 tcp@30"},
		"a pause holds timers":    {faults: []sim.Fault{{Kind: "pause", Nodes: first, At: at(9), For: at(4), Every: at(10)}}, want: "udp@3 tcp@3 udp@16 tcp@16 udp@26 tcp@26"},
		"slow by a delay":         {faults: []sim.Fault{{Kind: "slow", Nodes: last, At: at(5), Delay: at(7)}}, want: "udp@3 tcp@3 udp@20 tcp@20 udp@30 tcp@30"},
		"slow by holding":         {faults: []sim.Fault{{Kind: "slow", Nodes: first, At: at(5), For: at(10)}}, want: "udp@3 tcp@3 udp@18 tcp@18 udp@23 tcp@23"},
		"partition and heal":      {faults: []sim.Fault{{Kind: "partition", Nodes: first, At: at(5)}, {Kind: "heal", At: at(20)}}, want: "udp@3 tcp@3 udp@23 tcp@23"},
		"cuts are end to end":     {faults: []sim.Fault{{Kind: "partition", Nodes: []sim.Node{1, 2}}}, want: undisturbed},
		"a one-way cut":           {faults: []sim.Fault{{Kind: "cut", Nodes: last, Direction: "in", For: at(15)}}, want: "udp@23 tcp@23"},
		"and the other way":       {faults: []sim.Fault{{Kind: "cut", Nodes: last, Direction: "out"}}, want: undisturbed},
		"a cut that spares one":   {faults: []sim.Fault{{Kind: "cut", Nodes: last, Except: first}}, want: undisturbed},
		"loss on a link":          {faults: []sim.Fault{{Kind: "loss", Rate: 1, Nodes: last, Peers: first, At: at(10), For: at(1)}}, want: "udp@3 tcp@3 tcp@13 udp@23 tcp@23"},
	} {
		if got := transcript(t, sim.Config{N: 4, Adversary: path, Network: c.network, Faults: c.faults}); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
	if got := transcript(t, sim.Config{N: 4, Adversary: simtest.Script(0, func(round int) [][2]int {
		return [][][2]int{{{0, 1}, {2, 3}}, {{0, 1}, {1, 2}, {2, 3}, {1, 3}}, {{0, 3}}}[min(round/10, 2)]
	})}); got != "udp@12 tcp@12 udp@21 tcp@21" {
		t.Errorf("routes follow the sending round's graph: got %s", got)
	}
}

// arrivals sends many packets from node 0 to the last node in round 0, and returns when those that arrived did.
func arrivals(t *testing.T, n, count int, network sim.Network) (rounds []float64) {
	simtest.RunOK(t, sim.Config{N: n, Adversary: path, Network: network, Duration: sim.Rounds(1e6), Algorithm: algorithm(func(*sim.Env) *sim.Protocol {
		return &sim.Protocol{Nodes: sim.Events(make([]int, n), sim.Handlers[int, string]{
			Start: func(_ *int, p *port) {
				for i := 0; p.ID() == 0 && i < count; i++ {
					p.Send(n-1, "", 1)
				}
			},
			Receive: func(_ *int, p *port, _ int, _ *string) { rounds = append(rounds, float64(p.Round())) },
		})}
	})})
	return rounds
}

func TestLossIsPerHop(t *testing.T) {
	const count, want = 20_000, 0.9 * 0.9 * 0.9
	if got := float64(len(arrivals(t, 4, count, sim.Network{Loss: 0.1}))) / count; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/count) {
		t.Errorf("%v arrived, want %v", got, want)
	}
}

// The long delays also take messages through the calendar's later pages.
func TestLatencyDistributions(t *testing.T) {
	mean, sd := sim.Rounds(5000), sim.Rounds(1000)
	for wantSD, latency := range map[float64]sim.Latency{
		4000 / math.Sqrt(12): {Distribution: "uniform", Min: sim.Rounds(3000), Max: sim.Rounds(7000)},
		1000:                 {Distribution: "normal", Mean: mean, SD: sd},
		2000:                 {Distribution: "lognormal", Mean: mean, SD: sim.Rounds(2000)},
		5000:                 {Distribution: "exponential", Mean: mean},
	} {
		rounds := arrivals(t, 2, 20_000, sim.Network{Latency: latency})
		if !slices.IsSorted(rounds) || len(rounds) != 20_000 {
			t.Errorf("%s: %d arrivals, or out of order", latency.Distribution, len(rounds))
		}
		got := stats.Summarise(rounds)
		if simtest.Near(t, latency.Distribution, got, 5000, 0); math.Abs(got.SD/wantSD-1) > 0.04 {
			t.Errorf("%s: sd %v, want %v", latency.Distribution, got.SD, wantSD)
		}
	}
}

func TestTimersFireInTheirRoundAfterMessages(t *testing.T) {
	fired, r, lastTimer := 0, sim.Rand(1), -1
	set := func(p *port) {
		delay := 1 + r.IntN(1<<r.IntN(15))
		p.After(delay, sim.Timer{Seq: uint32(p.Round() + delay)})
	}
	simtest.RunOK(t, sim.Config{N: 5, Adversary: adversary.Static, Duration: sim.Rounds(1e9), Algorithm: algorithm(func(*sim.Env) *sim.Protocol {
		return &sim.Protocol{Nodes: sim.Events(make([]int, 5), sim.Handlers[int, string]{
			Start: func(_ *int, p *port) { set(p) },
			Wake: func(_ *int, p *port, timer sim.Timer) {
				if fired, lastTimer = fired+1, p.Round(); int(timer.Seq) != p.Round() {
					t.Errorf("the timer for round %d fired in %d", timer.Seq, p.Round())
				}
				if p.Send(0, "", 1); fired <= 20_000 {
					set(p)
				}
			},
			Receive: func(_ *int, p *port, _ int, _ *string) {
				if lastTimer == p.Round() {
					t.Errorf("a message came after a timer in round %d", lastTimer)
				}
			},
		})}
	})})
	if fired != 20_005 {
		t.Errorf("%d timers fired", fired)
	}
}

func TestFaultsReachEveryWayOfTalking(t *testing.T) {
	for _, a := range []sim.Algorithm{flood.Flood, gossip.Gossip} {
		run := func(faults ...sim.Fault) sim.Result {
			return simtest.Run(t, sim.Config{N: 6, Algorithm: a, Adversary: path, Faults: faults})
		}
		if got := run(sim.Fault{Kind: "crash", Nodes: []sim.Node{3}}); got.Status != sim.Incomplete || got.Metrics["informed"] != 3 {
			t.Errorf("%s, with a crash that cuts the path: %+v", a.Name, got)
		}
		if got := run(sim.Fault{Kind: "crash", Nodes: []sim.Node{5}}); got.Status != sim.OK || got.Metrics["informed"] != 5 {
			t.Errorf("%s, with a crash at the end: %+v", a.Name, got)
		}
		for _, kind := range []string{"pause", "partition", "restart", "cut"} {
			got := run(sim.Fault{Kind: kind, Nodes: []sim.Node{3}, At: sim.Rounds(1), For: sim.Rounds(199)})
			if at := got.NodeValues["informed_at"]; got.Status != sim.OK || at[2] >= 200 || at[3] < 200 || got.Metrics["informed"] != 6 {
				t.Errorf("%s, with a %s: %+v", a.Name, kind, got)
			}
		}
	}
}
