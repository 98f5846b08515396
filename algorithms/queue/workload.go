// Package queue orders nodes' requests into one distributed queue. Its main
// algorithms are those of Sharma and Busch, "Distributed Queuing in Dynamic
// Networks" (arXiv 1310.4906).
package queue

import (
	"cmp"
	"slices"

	"github.com/rewire/rewire/algorithms/internal/pipeline"
	"github.com/rewire/rewire/sim"
)

// Workload is the parameters that all queuing algorithms share.
type Workload struct {
	Head     sim.Node `yaml:"head" help:"the node that starts as the tail"`
	Requests Requests `yaml:"requests" help:"who asks to join the queue, and when: a pattern, or a list of {node, at}"`
}

// Requests is a pattern or a list of asks.
type Requests struct {
	Pattern string  `yaml:"pattern" help:"all in round 0, each when the last is served, or at random times" choices:"concurrent sequential dynamic"`
	K       int     `yaml:"k" help:"the number of requests" min:"1" max:"1e6"`
	Rate    float64 `yaml:"rate" help:"the chance of a new request in each round" min:"1e-6" max:"1" when:"pattern=dynamic"`
	List    []Ask   `yaml:"list" help:"the asks themselves, in place of a pattern" short:"true" alone:"true"`
}

// Ask is one node's wish to join the queue.
type Ask struct {
	Node sim.Node `yaml:"node" help:"who asks" default:"required"`
	At   int      `yaml:"at" help:"the round" min:"0" max:"4e9"`
}

var defaultWorkload = Workload{Requests: Requests{Pattern: "concurrent", K: 1, Rate: 0.01}}

// request stands for a pair (round of issue, UID). Requests are numbered in
// that order, so comparing numbers is comparing pairs, and nodes do no more with them.
type request int32

const (
	none      request = pipeline.None
	headEntry request = 0 // the entry with which the head starts
)

// On the wire a request is a round of issue and a UID, after a tag for the kind of message.
const kindBits, roundBits = 2, 32

func requestBits(n int) int { return kindBits + roundBits + sim.Width(n) }

// ledger says what each request stands for.
type ledger []struct{ owner, issuedAt int }

// workload issues requests. A node has one at a time: an ask made too early
// waits for the round after the one before it is served.
type workload struct {
	ledger     ledger
	asks       []Ask // not yet made, by round
	total      int
	sequential bool
	unserved   int   // issued and not served
	owed       []int // each node's asks that are made and not served
	ready      []int // nodes that issue in the coming round
}

func newWorkload(env *sim.Env, p Workload) (*workload, error) {
	asks, err := p.asks(env)
	if err != nil {
		return nil, err
	}
	return &workload{
		ledger: ledger{headEntry: {owner: int(p.Head), issuedAt: -1}},
		asks:   asks, total: len(asks), sequential: p.Requests.is("sequential"), owed: make([]int, env.N),
	}, nil
}

func (r Requests) is(pattern string) bool { return r.List == nil && r.Pattern == pattern }

// asks takes a pattern's nodes from shuffles of all but the head, so that no
// node asks twice before every other has asked.
func (p Workload) asks(env *sim.Env) ([]Ask, error) {
	r := p.Requests
	switch {
	case r.List != nil && len(r.List) == 0:
		return nil, sim.Invalid("requests", "the list is empty")
	case r.List != nil:
		return slices.SortedStableFunc(slices.Values(r.List), func(a, b Ask) int { return cmp.Compare(a.At, b.At) }), nil
	case r.is("concurrent") && r.K >= env.N:
		return nil, sim.Invalid("requests.k", "%d concurrent requests need as many nodes besides the head, and n = %d leaves %d", r.K, env.N, env.N-1)
	case r.is("dynamic") && float64(r.K)/r.Rate > 2e9:
		return nil, sim.Invalid("requests.rate", "%d requests at this rate would take more than 2e9 rounds to arrive", r.K)
	}
	asks, order, round := make([]Ask, r.K), make([]int32, env.N-1), -1
	for i := range asks {
		if i%len(order) == 0 {
			env.Rand.Perm(order)
		}
		if asks[i].Node = sim.Node(order[i%len(order)]); asks[i].Node >= p.Head {
			asks[i].Node++
		}
		if r.is("dynamic") {
			round += 1 + env.Rand.Failures(r.Rate)
			asks[i].At = round
		}
	}
	return asks, nil
}

// issue hands out the requests that begin in this round.
func (w *workload) issue(round int, hand func(owner int, q request)) {
	for len(w.asks) > 0 && w.asks[0].At <= round && (!w.sequential || w.unserved+len(w.ready) == 0) {
		u := int(w.asks[0].Node)
		if w.owed[u]++; w.owed[u] == 1 {
			w.ready = append(w.ready, u)
		}
		w.asks = w.asks[1:]
	}
	slices.Sort(w.ready)
	for _, u := range w.ready {
		w.ledger = append(w.ledger, ledger{{owner: u, issuedAt: round}}...)
		w.unserved++
		hand(u, request(len(w.ledger)-1))
	}
	w.ready = w.ready[:0]
}

// next returns the earliest round in which a request may be issued, unless one is served first.
func (w *workload) next() int {
	switch {
	case len(w.ready) > 0:
		return 0
	case len(w.asks) == 0, w.sequential && w.unserved > 0:
		return sim.Forever
	}
	return w.asks[0].At
}

func (w *workload) serve(q request) {
	u := w.ledger[q].owner
	w.unserved--
	if w.owed[u]--; w.owed[u] > 0 {
		w.ready = append(w.ready, u)
	}
}

// limit allows every request twice the given rounds, from the last ask on.
func (w *workload) limit(roundsEach int) int {
	return w.asks[len(w.asks)-1].At + int(min(sim.MaxRounds, 2*float64(w.total+4)*float64(roundsEach)))
}
