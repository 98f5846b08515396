package queue_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/queue"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

var path = adversary.Static.With(adversary.StaticParams{Graph: "path"})

func anyAdversary(t *rapid.T, interval int) sim.Adversary {
	random := adversary.RandomParams{Interval: interval, ExtraEdges: rapid.IntRange(0, 2).Draw(t, "extra")}
	return rapid.SampledFrom([]sim.Adversary{
		path, adversary.Static, adversary.RandomPath.With(random), adversary.RandomTree.With(random),
		adversary.Frontier.With(adversary.Promise{Interval: interval}),
	}).Draw(t, "adversary")
}

func anyWorkload(t *rapid.T, n int) queue.Workload {
	w := queue.Workload{Head: sim.Node(rapid.IntRange(0, n-1).Draw(t, "head"))}
	w.Requests = queue.Requests{Pattern: rapid.SampledFrom([]string{"concurrent", "sequential", "dynamic"}).Draw(t, "pattern"), Rate: 0.05}
	if w.Requests.K = rapid.IntRange(1, 2*n).Draw(t, "k"); w.Requests.Pattern == "concurrent" {
		w.Requests.K = min(w.Requests.K, n-1)
	}
	if rapid.IntRange(0, 3).Draw(t, "listed") == 0 {
		w.Requests.Pattern = "dynamic"
		for range w.Requests.K {
			w.Requests.List = append(w.Requests.List, queue.Ask{Node: sim.Node(rapid.IntRange(0, n-1).Draw(t, "node")), At: rapid.IntRange(0, 8*n).Draw(t, "at")})
		}
	}
	return w
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func TestQueue1TakesExactlyItsRounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 20).Draw(t, "n")
		p := queue.OneParams{Workload: anyWorkload(t, n), Cancel: rapid.Bool().Draw(t, "cancel"), Termination: "observer"}
		k, cycle, quiet := p.Requests.K, n, 0
		if p.Cancel {
			cycle = 2 * n
		}
		timed := p.Requests.Pattern != "dynamic"
		if timed && rapid.Bool().Draw(t, "quiet") {
			p.Termination, quiet = "quiet", 3*n
		}
		got := simtest.RunOK(t, sim.Config{
			N: n, Seed: rapid.Uint64().Draw(t, "seed"), Algorithm: queue.One.With(p), Adversary: anyAdversary(t, rapid.IntRange(1, 4).Draw(t, "interval")),
		})
		if got.Metrics["served"] != float64(k) || timed && (got.CompletedAt != cycle*k || got.Rounds != cycle*k+quiet || got.Metrics["alpha"] != 1) {
			t.Fatalf("%+v", got)
		}
	})
}

func TestQueue2TakesExactlyItsRounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, T := rapid.IntRange(2, 24).Draw(t, "n"), rapid.IntRange(1, 8).Draw(t, "T")
		p := queue.TwoParams{Workload: anyWorkload(t, n), T: &T, LateRequests: "wait"}
		got := simtest.RunOK(t, sim.Config{N: n, Seed: rapid.Uint64().Draw(t, "seed"), Algorithm: queue.Two.With(p), Adversary: anyAdversary(t, 2*T-1)})
		k, cycle := p.Requests.K, 2*T*ceilDiv(n, T)
		want, timed := map[string]int{"concurrent": ceilDiv(k, T) * cycle, "sequential": k * cycle}[p.Requests.Pattern]
		bound := ceilDiv(k, min(T, int(got.Metrics["alpha"]))) * cycle
		if got.Metrics["served"] != float64(k) || timed && got.CompletedAt != want || int(got.Metrics["busy_rounds"]) > bound {
			t.Fatalf("want %d rounds, at most %d busy: %+v", want, bound, got)
		}
	})
}

func TestQueue2DefaultsToHalfThePromise(t *testing.T) {
	p := simtest.Edit(queue.Two, func(p *queue.TwoParams) { p.Requests.K = 11 })
	for interval, T := range map[int]int{1: 1, 2: 1, 7: 3, 8: 4, 100: 12} {
		got := simtest.RunOK(t, sim.Config{N: 12, Algorithm: p, Adversary: adversary.RandomPath.With(adversary.RandomParams{Interval: interval})})
		if want := ceilDiv(11, T) * 2 * T * ceilDiv(12, T); got.CompletedAt != want {
			t.Errorf("interval %d: %d rounds, want %d", interval, got.CompletedAt, want)
		}
	}
}

func list(head sim.Node, asks ...queue.Ask) queue.Workload {
	return queue.Workload{Head: head, Requests: queue.Requests{Pattern: "concurrent", K: 1, List: asks}}
}

func TestWhereThePapersProseFails(t *testing.T) {
	late := list(0, queue.Ask{Node: 1}, queue.Ask{Node: 5, At: 10})
	fourInterval := simtest.Script(4, func(round int) [][2]int {
		edges := [][2]int{{0, 1}, {1, 3}}
		if round <= 3 {
			edges = append(edges, [2]int{0, 2})
		}
		if round >= 1 {
			edges = append(edges, [2]int{2, 3})
		}
		return edges
	})
	for want, config := range map[string]sim.Config{
		"the nodes stopped with 1 of 1 requests unserved": {N: 6, Adversary: path, Algorithm: queue.One.With(queue.OneParams{
			Workload: list(0, queue.Ask{Node: 5, At: 2}), Cancel: true, Termination: "quiet"})},
		"round 11: two tails": {N: 6, Adversary: path, Algorithm: queue.Two.With(queue.TwoParams{Workload: late, T: new(2), LateRequests: "compete"})},
		"round 7: two tails": {N: 4, Adversary: fourInterval, Algorithm: queue.Two.With(queue.TwoParams{
			Workload: list(1, queue.Ask{Node: 0}, queue.Ask{Node: 2}, queue.Ask{Node: 3}), T: new(4), LateRequests: "wait"})},
	} {
		if got := simtest.Run(t, config); got.Status != sim.Violation || !strings.HasPrefix(got.Detail, want) || got.Metrics["unserved"] == 0 {
			t.Errorf("got %s: %s; want %s", got.Status, got.Detail, want)
		}
	}
	got := simtest.RunOK(t, sim.Config{N: 6, Adversary: path, Algorithm: queue.Two.With(queue.TwoParams{Workload: late, T: new(2), LateRequests: "wait"})})
	if got.Rounds != 24 || !slices.Equal(got.NodeValues["successor"], []int{1, 5, -1, -1, -1, -1}) ||
		!slices.Equal(got.NodeValues["enqueued_at"], []int{-1, 11, -1, -1, -1, 23}) || got.Metrics["latency_mean"] != 13 {
		t.Errorf("%+v", got)
	}
}

func TestTheTailTakesWhatReachedItFirst(t *testing.T) {
	w := list(3, queue.Ask{Node: 0}, queue.Ask{Node: 4})
	for cancel, want := range map[bool][]int{true: {4, -1, -1, -1, 3}, false: {3, -1, -1, -1, 0}} {
		got := simtest.RunOK(t, sim.Config{N: 5, Adversary: path, Algorithm: queue.One.With(queue.OneParams{Workload: w, Cancel: cancel, Termination: "observer"})})
		if !slices.Equal(got.NodeValues["predecessor"], want) {
			t.Errorf("cancel %t: predecessors %v, want %v", cancel, got.NodeValues["predecessor"], want)
		}
	}
}

func TestAnEarlyAskIsStampedAfterTheLastIsServed(t *testing.T) {
	w := list(0, queue.Ask{Node: 0}, queue.Ask{Node: 0, At: 1}, queue.Ask{Node: 0, At: 1})
	got := simtest.RunOK(t, sim.Config{N: 4, Adversary: path, Algorithm: queue.One.With(queue.OneParams{Workload: w, Cancel: true, Termination: "observer"})})
	if got.Rounds != 24 || got.Metrics["latency_max"] != 8 {
		t.Errorf("%+v", got)
	}
}

func TestAFaultVoidsTheGuarantees(t *testing.T) {
	got := simtest.Run(t, sim.Config{N: 6, Adversary: path, Algorithm: queue.One, Faults: []sim.Fault{{Kind: "crash", Nodes: []sim.Node{0}}}})
	if got.Status != sim.Incomplete || !strings.Contains(got.Detail, "queue1 assumes no faults") {
		t.Errorf("%s: %s", got.Status, got.Detail)
	}
}

// plainQueue2 is Algorithm 2 with a private set of (round, UID) pairs in each node, for requests of round 0.
func plainQueue2(n, batch int, askers []int, edges func(round int) [][2]int) (messages int) {
	known, sent := make([]map[int]bool, n), make([]map[int]bool, n)
	for u := range known {
		known[u] = map[int]bool{}
	}
	for _, u := range askers {
		known[u][u] = true
	}
	cycle := 2 * batch * ceilDiv(n, batch)
	for round := range ceilDiv(len(askers), batch) * cycle {
		says := slices.Repeat([]int{-1}, n)
		for u := range n {
			if round%(2*batch) == 0 {
				sent[u] = map[int]bool{}
			}
			for q := 0; q < n && says[u] < 0; q++ {
				if known[u][q] && !sent[u][q] {
					says[u], sent[u][q] = q, true
					messages++
				}
			}
		}
		for _, e := range edges(round) {
			known[e[0]][says[e[1]]], known[e[1]][says[e[0]]] = true, true
		}
		for u := 0; (round+1)%cycle == 0 && u < n; u++ {
			for q, dropped := 0, 0; q < n && dropped < batch; q++ {
				if known[u][q] {
					known[u][q], dropped = false, dropped+1
				}
			}
		}
	}
	return messages
}

func TestNumberedRequestsBehaveLikePrivateCopies(t *testing.T) {
	const n, T = 90, 7
	edges := func(round int) (edges [][2]int) {
		for u := 1; u < n; u++ {
			edges = append(edges, [2]int{u - 1, u})
		}
		return append(edges, [2]int{round % 40, 45 + round%41})
	}
	var askers []int
	var asks []queue.Ask
	for u := n - 1; u > 10; u-- {
		askers, asks = append(askers, u), append(asks, queue.Ask{Node: sim.Node(u)})
	}
	got := simtest.RunOK(t, sim.Config{N: n, Adversary: simtest.Script(2*T, edges),
		Algorithm: queue.Two.With(queue.TwoParams{Workload: list(0, asks...), T: new(T), LateRequests: "wait"})})
	if want := plainQueue2(n, T, askers, edges); got.Messages != want {
		t.Errorf("%d messages, want %d", got.Messages, want)
	}
}
