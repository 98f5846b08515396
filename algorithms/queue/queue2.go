package queue

import (
	"github.com/rewire/rewire/algorithms/internal/pipeline"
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
	pipeline.Schedule
	competes bool
	bits     int
	ledger   *ledger

	periodEnd int // the last round of this period
}

type twoNode struct {
	pipeline.Sets
	*twoRules
	id int
	links
	lastTail int
}

func (x *twoNode) Send(int) (request, int) {
	if least := request(x.TakeUnsent()); least != none {
		return least, x.bits
	}
	return none, sim.Silent
}

func (x *twoNode) Receive(_, _ int, q request) { x.Learn(int32(q)) }

func (x *twoNode) Update(round int) {
	if round == x.periodEnd {
		x.endPeriod(round)
	}
}

func (x *twoNode) endPeriod(round int) {
	if (round+1)%x.Cycle == 0 {
		x.enqueueBatch(round + 1 - x.Cycle)
	}
	x.NewPeriod()
}

// enqueueBatch chains the least known requests behind the tail, and drops them.
func (x *twoNode) enqueueBatch(cycleStart int) {
	linksNext := x.tail
	for range x.T {
		least := request(x.Least())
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
		x.Drop(int32(least))
	}
}

func newTwo(env *sim.Env, p TwoParams) (*sim.Protocol, error) {
	work, err := newWorkload(env, p.Workload)
	if err != nil {
		return nil, err
	}
	if env.N*work.total > maxSetBits {
		return nil, sim.Invalid("requests", "n times the number of requests is above the limit of %.0e", maxSetBits)
	}
	rules := &twoRules{
		Schedule: pipeline.NewSchedule(env, p.T), competes: p.LateRequests == "compete",
		bits: requestBits(env.N), ledger: &work.ledger,
	}
	setsOf := pipeline.NewSets(env.N, work.total+1)
	nodes := sim.Spawn(env, func(u int) twoNode {
		return twoNode{
			Sets:     setsOf(u),
			twoRules: rules, id: u, links: initialLinks(u == int(p.Head)), lastTail: int(p.Head),
		}
	})

	observer := &cycles{chain: newChain(env, work, func(u int) *links { return &nodes[u].links }), length: rules.Cycle}
	if rules.competes {
		observer.entryCloses = rules.Cycle - 1
	}
	protocol := observer.protocol(sim.Broadcast(func(r *sim.Round[request]) {
		sim.Step(r, nodes, (*twoNode).Send, (*twoNode).Receive, (*twoNode).Update)
	}), rules.bits)

	protocol.Display.Message = func(m any) string { return observer.describe(m.(request)) }
	var batch []request
	protocol.Inputs = func(round int) {
		rules.periodEnd, batch = rules.PeriodEnd(round), batch[:0]
		work.issue(round, func(u int, q request) { nodes[u].Learn(int32(q)) })
	}
	protocol.View.Progress = func(u int) (known int) {
		if len(batch) == 0 {
			batch = observer.contenders(rules.T, batch)
		}
		for _, q := range batch {
			if nodes[u].Knows(int32(q)) {
				known++
			}
		}
		return known
	}
	switch {
	case p.Requests.is("concurrent"):
		protocol.Bound = sim.Bound{Formula: "2T ceil(k/T) ceil(n/T)", Rounds: rules.Rounds(work.total)}
	case p.Requests.is("sequential"):
		protocol.Bound = sim.Bound{Formula: "2Tk ceil(n/T)", Rounds: float64(work.total) * float64(rules.Cycle)}
	}
	return protocol, nil
}
