package queue

import (
	"github.com/rewire/rewire/sim"
)

// TwoParams are the parameters of [Two].
type TwoParams struct {
	Workload
	T            *int   `yaml:"T" help:"the size of a batch; safe while 2T-1 is at most the adversary's promise" min:"1" max:"1e7" default:"half the promise, within 1..n"`
	LateRequests string `yaml:"late_requests" help:"whether a request issued in mid-cycle waits for the next, or competes, which is unsafe" choices:"wait compete"`
}

// Two is Algorithm 2, for T-interval connected graphs. It pipelines up to T requests a cycle.
var Two = sim.NewPlugin("queue2", "Algorithm 2 of Sharma and Busch: up to T requests a cycle, on 2T-interval connected graphs",
	TwoParams{Workload: defaultWorkload, LateRequests: "wait"}, newTwo)

// maxSetBits bounds n times k, since every node has a bit for every request.
const maxSetBits = 1e10

// twoRules is what every node knows: the parameters, and the period that the round number implies.
type twoRules struct {
	batchSize, cycle int
	competes         bool
	bits             int
	ledger           *ledger

	periodEnd int // the last round of this period
}

type twoNode struct {
	requestSets
	*twoRules
	id int
	links
	lastTail int
}

func (x *twoNode) Send(int) (request, int) {
	if least := x.takeUnsent(); least != none {
		return least, x.bits
	}
	return none, sim.Silent
}

func (x *twoNode) Receive(_, _ int, q request) { x.learn(q) }

func (x *twoNode) Update(round int) {
	if round == x.periodEnd {
		x.endPeriod(round)
	}
}

func (x *twoNode) endPeriod(round int) {
	if (round+1)%x.cycle == 0 {
		x.enqueueBatch(round + 1 - x.cycle)
	}
	x.markAllUnsent()
}

// enqueueBatch chains the least known requests behind the tail, and drops them.
func (x *twoNode) enqueueBatch(cycleStart int) {
	linksNext := x.tail
	for range x.batchSize {
		least := x.leastKnown()
		if least == none || !x.competes && (*x.ledger)[least].issuedAt > cycleStart {
			return
		}
		if linksNext {
			x.link(least)
		}
		owner := (*x.ledger)[least].owner
		if linksNext = owner == x.id; linksNext {
			x.join(least, x.lastTail)
		}
		x.lastTail = owner
		x.forget(least)
	}
}

func (p TwoParams) batchSize(env *sim.Env) int {
	if p.T == nil {
		return min(max(env.Interval/2, 1), env.N)
	}
	if needed := 2**p.T - 1; needed > env.Interval && env.Interval > 0 {
		env.Warn("queue2 with T = %d needs an interval of %d, and the adversary promises %d: the queue may break", *p.T, needed, env.Interval)
	}
	return *p.T
}

func newTwo(env *sim.Env, p TwoParams) (*sim.Protocol, error) {
	work, err := newWorkload(env, p.Workload)
	if err != nil {
		return nil, err
	}
	if env.N*work.total > maxSetBits {
		return nil, sim.Invalid("requests", "n times the number of requests is above the limit of %.0e", maxSetBits)
	}
	T := p.batchSize(env)
	period := 2 * T
	rules := &twoRules{
		batchSize: T, cycle: period * ceilDiv(env.N, T), competes: p.LateRequests == "compete",
		bits: requestBits(env.N), ledger: &work.ledger,
	}
	width := work.total/64 + 1
	words := make([]requestWord, env.N*width)
	nodes := sim.Spawn(env, func(u int) twoNode {
		clear(words[u*width:][:width])
		return twoNode{
			requestSets: requestSets{words: words[u*width:][:width]},
			twoRules:    rules, id: u, links: initialLinks(u == int(p.Head)), lastTail: int(p.Head),
		}
	})

	observer := &cycles{chain: newChain(env, work, func(u int) *links { return &nodes[u].links }), length: rules.cycle}
	if rules.competes {
		observer.entryCloses = rules.cycle - 1
	}
	protocol := observer.protocol(sim.Broadcast(func(r *sim.Round[request]) {
		sim.Step(r, nodes, (*twoNode).Send, (*twoNode).Receive, (*twoNode).Update)
	}), rules.bits)

	var batch []request
	protocol.Inputs = func(round int) {
		rules.periodEnd, batch = (round/period+1)*period-1, batch[:0]
		work.issue(round, func(u int, q request) { nodes[u].learn(q) })
	}
	protocol.View.Progress = func(u int) (known int) {
		if len(batch) == 0 {
			batch = observer.contenders(T, batch)
		}
		for _, q := range batch {
			if nodes[u].knows(q) {
				known++
			}
		}
		return known
	}
	switch {
	case p.Requests.is("concurrent"):
		protocol.Bound = sim.Bound{Formula: "2T ceil(k/T) ceil(n/T)", Rounds: float64(ceilDiv(work.total, T)) * float64(rules.cycle)}
	case p.Requests.is("sequential"):
		protocol.Bound = sim.Bound{Formula: "2Tk ceil(n/T)", Rounds: float64(work.total) * float64(rules.cycle)}
	}
	return protocol, nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
