package sim

import (
	"iter"
	"unsafe"

	"github.com/bits-and-blooms/bitset"
)

// Handlers are the ways in which a node of type N is woken. Any may be nil.
type Handlers[N, M any] struct {
	Start   func(node *N, p *Port[M]) // in round 0, and on joining or restarting
	Receive func(node *N, p *Port[M], from int, message *M)
	Wake    func(node *N, p *Port[M], timer Timer)
	Leave   func(node *N, p *Port[M]) // the node is about to stop, and may say so
}

// Events returns nodes that are woken by messages and timers, in that order
// within a round. Idle nodes and idle rounds cost nothing.
func Events[N, M any](nodes []N, handlers Handlers[N, M]) EventNodes {
	return &events[N, M]{nodes: nodes, on: handlers}
}

// EventNodes are the nodes that [Events] returns.
type EventNodes interface {
	Nodes
	// Input wakes a node in this round, as if by a timer. It is for Protocol.Inputs to call.
	Input(u int, timer Timer)
}

type events[N, M any] struct {
	Port[M]
	nodes  []N
	on     Handlers[N, M]
	held   map[int]*backlog[M]
	ran    []int32
	inputs []alarm

	large  bool // the nodes do not fit in the cache
	warmed byte
}

const cacheLine, cacheSize, warmBatch = 64, 1 << 20, 32

// backlog is what a paused node finds when it resumes.
type backlog[M any] struct {
	mail   []packet[M]
	alarms []alarm
}

func (e *events[N, M]) check(s *Simulation) error { return s.checkAddressed() }

func (e *events[N, M]) start(s *Simulation) {
	e.sim, e.wiring, e.budget = s, s.transport.wiring, s.budget()
	e.hosts, e.held = make([]host, len(e.nodes)), map[int]*backlog[M]{}
	preferHugePages(e.hosts)
	for u := range e.hosts {
		e.hosts[u].rand = s.env.NodeRand(u)
	}
	e.large = len(e.nodes)*int(unsafe.Sizeof(e.nodes[0])) > cacheSize
}

func (e *events[N, M]) Input(u int, timer Timer) {
	e.inputs = append(e.inputs, alarm{timer: timer, node: int32(u)})
}

// enter hands the port to node u.
func (e *events[N, M]) enter(u int) *N {
	e.id, e.ran = u, append(e.ran, int32(u))
	return &e.nodes[u]
}

func (e *events[N, M]) step(round int) {
	truth := e.sim.truth
	e.sim.rewire(round)
	e.round, e.earliest, e.ran = round, round, e.ran[:0]
	e.mail.turnTo(round)
	e.alarms.turnTo(round)
	if round == 0 || len(truth.applied) > 0 {
		e.applyFaults()
	}

	for _, input := range e.inputs {
		if e.id = int(input.node); truth.State(e.id) != Down {
			e.After(0, input.timer)
		}
	}
	e.inputs = e.inputs[:0]

	mail := e.mail.take(round)
	for i := range mail {
		if e.large && i%warmBatch == 0 {
			for _, p := range mail[i:min(len(mail), i+warmBatch)] {
				e.warm(p.to)
			}
		}
		switch p := &mail[i]; truth.State(int(p.to)) {
		case Up:
			e.deliver(p)
		case Paused:
			e.held[int(p.to)].mail = append(e.held[int(p.to)].mail, *p)
		}
	}
	e.mail.recycle(mail)

	e.earliest = round + 1
	alarms := e.alarms.take(round)
	for i, a := range alarms {
		if e.large && i%warmBatch == 0 {
			for _, a := range alarms[i:min(len(alarms), i+warmBatch)] {
				e.warm(a.node)
			}
		}
		switch u := int(a.node); {
		case a.life != e.hosts[u].life:
		case truth.State(u) == Paused:
			e.held[u].alarms = append(e.held[u].alarms, a)
		case e.on.Wake != nil:
			e.on.Wake(e.enter(u), &e.Port, a.timer)
		}
	}
	e.alarms.recycle(alarms)
}

// warm reads a node's memory ahead of its turn. Reads for a batch of nodes overlap,
// where the cache misses of one handler after another would each be waited for.
func (e *events[N, M]) warm(u int32) {
	node := unsafe.Slice((*byte)(unsafe.Pointer(&e.nodes[u])), unsafe.Sizeof(e.nodes[u]))
	sum := node[len(node)-1] + byte(e.hosts[u].life)
	for i := 0; i < len(node); i += cacheLine {
		sum += node[i]
	}
	e.warmed += sum
}

func (e *events[N, M]) deliver(p *packet[M]) {
	e.sim.result.Deliveries++
	if e.sim.Tracer != nil {
		e.sim.Tracer.Delivered(e.round, int(p.from), int(p.to), p.message)
	}
	if e.on.Receive != nil {
		e.on.Receive(e.enter(int(p.to)), &e.Port, int(p.from), &p.message)
	}
}

func (e *events[N, M]) applyFaults() {
	truth := e.sim.truth
	notify := func(handler func(*N, *Port[M]), u int) {
		if handler != nil && truth.State(u) != Down {
			handler(e.enter(u), &e.Port)
		}
	}
	for _, change := range truth.applied {
		switch u := change.Node; change.Kind {
		case Crashed, Left:
			e.hosts[u].life++
			delete(e.held, u)
		case Started:
			if e.round > 0 {
				notify(e.on.Start, u)
			}
		case Suspended:
			e.held[u] = &backlog[M]{}
		case Resumed:
			e.resume(u)
		}
	}
	if e.round == 0 {
		for u := range e.nodes {
			notify(e.on.Start, u)
		}
	}
	for _, change := range truth.applied {
		if change.Kind == Leaving {
			notify(e.on.Leave, change.Node)
		}
	}
}

// resume puts a paused node's backlog ahead of this round's mail.
func (e *events[N, M]) resume(u int) {
	held := e.held[u]
	delete(e.held, u)
	due := e.mail.take(e.round)
	for _, p := range append(held.mail, due...) {
		e.mail.add(e.round, p)
	}
	e.mail.recycle(due)
	for _, a := range held.alarms {
		e.alarms.add(e.round, a)
	}
}

func (e *events[N, M]) busyAfter(round int) int { return min(e.mail.next(round), e.alarms.next(round)) }

func (e *events[N, M]) stepped(among *bitset.BitSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, u := range e.ran {
			if among.Test(uint(u)) && !yield(int(u)) {
				return
			}
		}
	}
}
