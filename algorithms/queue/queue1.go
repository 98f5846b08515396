package queue

import (
	"cmp"
	"slices"

	"github.com/rewire/rewire/sim"
)

// OneParams are the parameters of [One].
type OneParams struct {
	Workload
	Cancel      bool   `yaml:"cancel" help:"follow each search with a cancel phase; without it the least request wins"`
	Termination string `yaml:"termination" help:"end the run from outside, or by the paper's rule of 2n quiet rounds, which can lose requests" choices:"observer quiet"`
}

// One is Algorithm 1, for 1-interval connected graphs. It serves one request a cycle.
var One = sim.NewPlugin("queue1", "Algorithm 1 of Sharma and Busch: one request every 2n rounds, on any 1-interval connected graph",
	OneParams{Workload: defaultWorkload, Cancel: true, Termination: "observer"}, newOne)

type kind uint8

const (
	silence kind = iota
	search       // a pending request
	cancel       // that request has joined the queue, after predecessor
	stop
)

type message struct {
	request     request
	predecessor int32
	kind        kind
}

// oneRules is what every node knows: the parameters, and the phase that the round number implies.
type oneRules struct {
	n              int
	cancels, quits bool
	bits           [stop + 1]int
	ledger         *ledger

	phaseEnd  int // the last round of this phase
	searching bool
}

type heard struct {
	request request
	arrival int
}

type oneNode struct {
	saying message // what the node broadcasts, kept current by choose
	*oneRules
	id int
	links
	pending  []heard // least first
	notice   message // the cancel or stop message that it has
	lastTail int     // without a cancel phase, every node sees who wins
	quietFor int     // rounds for which it has been the tail with nothing pending
	halted   bool
}

// choose decides what to broadcast in the next round.
func (x *oneNode) choose(searching bool) {
	switch {
	case x.halted:
		x.saying = message{}
	case x.notice.kind != silence:
		x.saying = x.notice
	case searching && len(x.pending) > 0:
		x.saying = message{kind: search, request: x.pending[0].request}
	default:
		x.saying = message{}
	}
}

func (x *oneNode) Send(int) (message, int) { return x.saying, x.bits[x.saying.kind&3] }

func (x *oneNode) Receive(round, _ int, m message) {
	if m != x.saying {
		x.hear(round, m)
	}
}

func (x *oneNode) hear(round int, m message) {
	if m.kind == search {
		if i, known := x.position(m.request); !known {
			x.pending = slices.Insert(x.pending, i, heard{m.request, round})
		}
	} else if x.notice.kind != stop {
		x.notice = m
	}
	x.choose(x.searching)
}

func (x *oneNode) Update(round int) {
	if round == x.phaseEnd {
		x.endPhase(round)
	}
}

func (x *oneNode) endPhase(round int) {
	wasIdleTail := x.tail && len(x.pending) == 0
	switch {
	case x.notice.kind == stop:
		x.halted = true
	case !x.cancels:
		x.serveLeast(round)
	case x.searching:
		x.endSearch()
	default:
		x.endCancel()
	}
	if x.quietFor += x.n; !wasIdleTail {
		x.quietFor = 0
	}
	if x.quits && x.quietFor == 2*x.n {
		x.notice = message{kind: stop}
	}
	x.choose(!x.cancels || !x.searching)
}

// endSearch has the tail link to the request that reached it first.
func (x *oneNode) endSearch() {
	if x.tail && len(x.pending) > 0 {
		first := slices.MinFunc(x.pending, func(a, b heard) int { return cmp.Compare(a.arrival, b.arrival) })
		x.link(first.request)
		x.notice = message{kind: cancel, request: first.request, predecessor: int32(x.id)}
	}
}

func (x *oneNode) endCancel() {
	if x.notice.kind == cancel {
		x.settle(x.notice.request, int(x.notice.predecessor))
		x.notice = message{}
	}
}

// serveLeast ends a cycle that has no cancel phase. A request issued after its
// first round has not had time to reach everyone, and must wait.
func (x *oneNode) serveLeast(round int) {
	if len(x.pending) == 0 || (*x.ledger)[x.pending[0].request].issuedAt > round+1-x.n {
		return
	}
	least := x.pending[0].request
	if x.tail {
		x.link(least)
	}
	x.settle(least, x.lastTail)
}

// settle drops a request that has joined the queue. Its owner is the new tail.
func (x *oneNode) settle(q request, predecessor int) {
	if i, known := x.position(q); known {
		x.pending = slices.Delete(x.pending, i, i+1)
	}
	if x.lastTail = (*x.ledger)[q].owner; x.lastTail == x.id {
		x.join(q, predecessor)
	}
}

func (x *oneNode) position(q request) (int, bool) {
	return slices.BinarySearchFunc(x.pending, q, func(h heard, q request) int { return cmp.Compare(h.request, q) })
}

func newOne(env *sim.Env, p OneParams) (*sim.Protocol, error) {
	work, err := newWorkload(env, p.Workload)
	if err != nil {
		return nil, err
	}
	n := env.N
	rules := &oneRules{n: n, cancels: p.Cancel, quits: p.Termination == "quiet", ledger: &work.ledger}
	rules.bits = [...]int{search: requestBits(n), cancel: requestBits(n) + sim.Width(n), stop: kindBits}
	nodes := sim.Spawn(env, func(u int) oneNode {
		return oneNode{oneRules: rules, id: u, links: initialLinks(u == int(p.Head)), lastTail: int(p.Head)}
	})

	observer := &cycles{chain: newChain(env, work, func(u int) *links { return &nodes[u].links }), length: n}
	formula := "nk"
	if p.Cancel {
		observer.length, observer.entryCloses, formula = 2*n, n-1, "2nk"
	}
	protocol := observer.protocol(sim.Broadcast(func(r *sim.Round[message]) {
		sim.Step(r, nodes, (*oneNode).Send, (*oneNode).Receive, (*oneNode).Update)
	}), rules.bits[cancel])

	protocol.Inputs = func(round int) {
		rules.phaseEnd, rules.searching = (round/n+1)*n-1, round%observer.length < n
		work.issue(round, func(u int, q request) { nodes[u].hear(round, message{kind: search, request: q}) })
	}
	protocol.View.Progress = func(u int) int {
		x := &nodes[u]
		if x.notice.kind != silence || x.saying.kind == search && x.saying.request == observer.leastUnserved() {
			return 1
		}
		return 0
	}
	protocol.Display.Message = func(sent any) string {
		switch m := sent.(message); m.kind {
		case search:
			return observer.describe(m.request)
		case cancel:
			return "cancel " + observer.describe(m.request)
		}
		return "stop"
	}
	if rules.quits {
		observer.halted = func() bool {
			return !slices.ContainsFunc(nodes, func(x oneNode) bool { return !x.halted && env.Truth.State(x.id) != sim.Down })
		}
		protocol.Halted = observer.halted
	}
	if p.Requests.is("concurrent") || p.Requests.is("sequential") {
		protocol.Bound = sim.Bound{Formula: formula, Rounds: float64(observer.length) * float64(work.total)}
	}
	return protocol, nil
}
