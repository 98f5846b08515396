package queue

import "github.com/rewire/rewire/sim"

// NoCopies hands each request on, and keeps no copy. It walks at random until it
// meets the tail, whose grant walks in turn until it meets the request's owner.
// It shows why Sharma and Busch's algorithms replicate: an adversary can keep a
// lone copy from the tail for ever.
var NoCopies = sim.NewPlugin("queue-no-copies", "requests are handed on, never copied: the adversary isolate starves it", defaultWorkload, newNoCopies)

// walk is a request on its way to the tail or, once it has a predecessor, back to its owner.
type walk struct {
	request     request
	predecessor int32
}

const seeking = -1

type walkNode struct {
	links
	*walkRules
	stranded []walk // held for lack of a neighbour
}

type walkRules struct {
	ledger  *ledger
	holding []int // the requests that each node has, or that are on their way to it; for the adversary's view
}

func (x *walkNode) Wake(p *sim.Port[walk], timer sim.Timer) {
	if q := request(timer.Seq); q != headEntry {
		x.stranded = append(x.stranded, walk{q, seeking})
	}
	walks := x.stranded
	x.stranded = nil
	for i := range walks {
		x.Receive(p, p.ID(), &walks[i])
	}
}

func (x *walkNode) Receive(p *sim.Port[walk], _ int, arrived *walk) {
	w, bits := *arrived, requestBits(p.N())
	if w.predecessor == seeking {
		if x.holding[p.ID()]--; x.tail {
			x.link(w.request)
			w.predecessor = int32(p.ID())
		}
	}
	if w.predecessor != seeking {
		if bits += sim.Width(p.N()); (*x.ledger)[w.request].owner == p.ID() {
			x.join(w.request, int(w.predecessor))
			return
		}
	}
	next := p.ID()
	if degree := p.Degree(); degree > 0 {
		next = p.Neighbour(p.Rand().IntN(degree))
		p.Send(next, w, bits)
	} else if x.stranded = append(x.stranded, w); len(x.stranded) == 1 {
		p.After(1, sim.Timer{})
	}
	if w.predecessor == seeking {
		x.holding[next]++
	}
}

func newNoCopies(env *sim.Env, p Workload) (*sim.Protocol, error) {
	work, err := newWorkload(env, p)
	if err != nil {
		return nil, err
	}
	rules := &walkRules{ledger: &work.ledger, holding: make([]int, env.N)}
	nodes := sim.Spawn(env, func(u int) walkNode { return walkNode{links: initialLinks(u == int(p.Head)), walkRules: rules} })
	observer := newChain(env, work, func(u int) *links { return &nodes[u].links })
	// A walk crosses a path in about n² steps.
	protocol := observer.addressed(sim.Events(nodes, sim.Handlers[walkNode, walk]{Wake: (*walkNode).Wake, Receive: (*walkNode).Receive}),
		requestBits(env.N)+sim.Width(env.N), 2*env.N*env.N*env.HopRounds())
	issue := protocol.Inputs
	protocol.Inputs = func(round int) {
		issued := len(work.ledger)
		issue(round)
		for _, request := range work.ledger[issued:] {
			rules.holding[request.owner]++
		}
	}
	protocol.View.Progress = func(u int) int {
		if nodes[u].tail {
			return -1
		}
		return min(1, rules.holding[u])
	}
	protocol.Display.Message = func(m any) string {
		if w := m.(walk); w.predecessor != seeking {
			return "a grant for " + observer.describe(w.request)
		}
		return observer.describe(m.(walk).request)
	}
	return protocol, nil
}
