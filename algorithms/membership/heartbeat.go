package membership

import (
	"github.com/rewire/rewire/algorithms/liveness"
	"github.com/rewire/rewire/sim"
)

// Heartbeat has every node send to every other in each interval.
var Heartbeat = sim.NewPlugin("heartbeat", "all-to-all heartbeats, judged by a timeout or by phi; n² messages", defaultWatching, newHeartbeat)

// beat is a heartbeat or a goodbye. On the wire it also has a sender and a counter.
type beat struct {
	Generation uint32
	Leaving    bool
}

const beatBytes = 16

const (
	beatDue uint8 = iota
	deadlineDue
)

type beater struct {
	watch
	own         beat
	generations []uint32 // the latest heard from each peer; 0 for none
	armed       []int    // when the earliest timer on each peer fires; 0 for none
}

func (x *beater) Start(p *sim.Port[beat]) {
	p.After(x.begin(p.Round(), p.Rand()), sim.Timer{Kind: beatDue})
	x.generations, x.armed = make([]uint32, p.N()), make([]int, p.N())
	for v, alive := range x.alive {
		if alive {
			x.generations[v] = 1
			x.arm(p, v)
		}
	}
}

func (x *beater) Leave(p *sim.Port[beat]) {
	x.own.Leaving = true
	x.sendToAll(p)
}

func (x *beater) sendToAll(p *sim.Port[beat]) {
	for v := range p.N() {
		if v != x.id {
			x.observer.Sent(beatBytes)
			p.Send(v, x.own, 8*beatBytes)
		}
	}
}

func (x *beater) Receive(p *sim.Port[beat], from int, b *beat) {
	switch known := x.generations[from]; {
	case b.Generation < known:
	case b.Leaving:
		x.generations[from] = b.Generation + 1 // beats still on their way count for nothing
		x.drop(p.Round(), from)
	default:
		x.generations[from] = b.Generation
		x.hear(p.Round(), from, b.Generation > known)
		x.arm(p, from)
	}
}

// arm keeps one timer on each peer, no later than its deadline.
func (x *beater) arm(p *sim.Port[beat], v int) {
	if deadline := int(x.bank.Deadline(v)); x.armed[v] == 0 || deadline < x.armed[v] {
		x.armed[v] = deadline
		p.After(deadline-p.Round(), sim.Timer{Kind: deadlineDue, Peer: int32(v)})
	}
}

func (x *beater) Wake(p *sim.Port[beat], timer sim.Timer) {
	round, v := p.Round(), int(timer.Peer)
	x.bank.Attend(int64(round))
	switch {
	case timer.Kind == beatDue:
		x.sendToAll(p)
		p.After(x.interval, timer)
	case x.armed[v] == 0 || x.armed[v] > round: // replaced by another
	case x.alive[v] && int(x.bank.Deadline(v)) > round:
		x.armed[v] = 0
		x.arm(p, v)
	case x.alive[v]:
		x.convict(round, v)
		fallthrough
	default:
		x.armed[v] = 0
	}
}

func newHeartbeat(env *sim.Env, p Watching) (*sim.Protocol, error) {
	var nodes []beater
	c, err := p.cluster(env, func(u, v int) liveness.Belief { return nodes[u].belief(v) })
	if err != nil {
		return nil, err
	}
	nodes = sim.Spawn(env, func(u int) beater {
		x := beater{watch: watch{cluster: c, id: u, joining: nodes != nil}, own: beat{Generation: 1}}
		if x.joining {
			x.own.Generation = nodes[u].own.Generation + 2
		}
		return x
	})
	protocol := c.observer.Protocol(sim.Events(nodes, sim.Handlers[beater, beat]{
		Start: (*beater).Start, Receive: (*beater).Receive, Wake: (*beater).Wake, Leave: (*beater).Leave,
	}))
	protocol.Limit, protocol.Bytes = p.limit(c), p.bytes(env.N)
	return protocol, nil
}
