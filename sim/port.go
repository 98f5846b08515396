package sim

import "fmt"

// Timer is a node's note to itself. The engine does not read it.
type Timer struct {
	Kind uint8
	Peer int32
	Seq  uint32
}

// Port is a node's connection to the network and the clock.
type Port[M any] struct {
	sim    *Simulation
	wiring *wiring
	id     int
	round  int
	hosts  []host
	budget uint

	mail     calendar[packet[M]]
	alarms   calendar[alarm]
	earliest int // the first round for which a timer can still be set
}

type host struct {
	rand Rand
	life uint32 // crashes so far; a timer of an earlier life does not fire
}

type alarm struct {
	timer Timer
	node  int32
	life  uint32
}

// ID returns the node's UID.
func (p *Port[M]) ID() int { return p.id }

// N returns the number of nodes.
func (p *Port[M]) N() int { return len(p.hosts) }

// Round returns the current round.
func (p *Port[M]) Round() int { return p.round }

// Rand returns the node's own random stream.
func (p *Port[M]) Rand() *Rand { return &p.hosts[p.id].rand }

// Degree returns how many neighbours the node has in this round.
func (p *Port[M]) Degree() int { return p.wiring.degree(p.id) }

// Neighbour returns the neighbour with index i, from 0 to below [Port.Degree].
func (p *Port[M]) Neighbour(i int) int {
	if uint(i) >= uint(p.Degree()) {
		panic("neighbour index out of range")
	}
	return p.wiring.neighbour(p.id, i)
}

// IsNeighbour reports whether an edge joins the node to v in this round.
func (p *Port[M]) IsNeighbour(v int) bool { return v != p.id && p.wiring.joins(p.id, v) }

// Send sends a message of the given size in bits to any node.
func (p *Port[M]) Send(to int, message M, bits int) { p.post(to, &message, bits, false) }

// SendReliable is like Send but ignores loss, as TCP would. Cuts still stop it.
func (p *Port[M]) SendReliable(to int, message M, bits int) { p.post(to, &message, bits, true) }

func (p *Port[M]) post(to int, message *M, bits int, reliable bool) {
	if uint(to) >= uint(len(p.hosts)) {
		panic(fmt.Sprintf("node %d sent to node %d, which does not exist", p.id, to))
	}
	p.sim.result.Bits += within(p.budget, p.id, bits)
	p.sim.result.Messages++
	if p.sim.Tracer != nil {
		p.sim.Tracer.Sent(p.round, p.id, to, *message)
	}
	if delay, ok := p.sim.transport.carry(p.round, p.id, to, reliable); ok {
		p.mail.add(p.round+delay, packet[M]{*message, int32(p.id), int32(to)})
	}
}

// After sets a timer. With a delay of 0 it fires later in this round, or, if set
// by another timer, in the next. A crash cancels a node's timers.
func (p *Port[M]) After(delay int, timer Timer) {
	p.alarms.add(max(p.round+delay, p.earliest), alarm{timer, int32(p.id), p.hosts[p.id].life})
}
