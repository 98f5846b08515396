package queue

import "github.com/rewire/rewire/sim"

// Arrow is Demmer and Herlihy's protocol: path reversal on a spanning tree of
// the first round's graph. A request whose tree edge has gone is lost.
var Arrow = sim.NewPlugin("arrow", "path reversal on a fixed spanning tree: fast on a static graph, broken by rewiring", defaultWorkload, newArrow)

type arrowNode struct {
	links
	arrow int // the neighbour towards the tail, or the node itself
}

func (x *arrowNode) Ask(p *sim.Port[request], timer sim.Timer) {
	q := request(timer.Seq)
	x.Receive(p, p.ID(), &q)
	x.join(q, -1)
}

func (x *arrowNode) Receive(p *sim.Port[request], from int, q *request) {
	if x.arrow == p.ID() {
		x.link(*q)
	} else if x.arrow >= 0 && p.IsNeighbour(x.arrow) {
		p.Send(x.arrow, *q, requestBits(p.N()))
	}
	x.arrow = from
}

func newArrow(env *sim.Env, p Workload) (*sim.Protocol, error) {
	work, err := newWorkload(env, p)
	if err != nil {
		return nil, err
	}
	if env.Interval != sim.Forever {
		env.Warn("arrow needs a static graph, and loses requests when an edge of its tree goes")
	}
	nodes := sim.Spawn(env, func(u int) arrowNode { return arrowNode{links: initialLinks(u == int(p.Head))} })
	var tree []int32
	observer := newChain(env, work, func(u int) *links { return &nodes[u].links })
	observer.blind = true
	protocol := observer.addressed(sim.Events(nodes, sim.Handlers[arrowNode, request]{
		Start: func(x *arrowNode, port *sim.Port[request]) {
			if tree == nil {
				tree = env.Towards(int(p.Head))
			}
			x.arrow = int(tree[port.ID()])
		},
		Wake: (*arrowNode).Ask, Receive: (*arrowNode).Receive,
	}), requestBits(env.N), env.N*env.HopRounds())
	protocol.View.Progress = func(u int) int { return work.owed[u] }
	protocol.Display.Message = func(m any) string { return observer.describe(m.(request)) }
	return protocol, nil
}
