package swim

import "github.com/rewire/rewire/sim"

type port = sim.Port[message]

// The kinds of timer.
const (
	probeTick uint8 = iota
	probeTimedOut
	probeDeadline
	relayTimedOut
	gossipTick
	suspicionDue
	pushPullDue
	exchangeTimedOut
	reconnectTick
)

type node struct {
	*cluster
	id int
	prober
	seq uint32

	size, members, failures int  // its table's entries; other members; dead nodes that it would reconnect to
	anchor                  int  // a round on its grids of ticks
	gossipLead              int8 // rounds by which its gossip ticks precede its probe ticks: 1 or -1
	gossipArmed             bool
	queue                   rumourQueue
	relays                  []relay
	exchanges               []exchange
	joining                 bool
	generation              uint32 // restarts, which under the paper's rules make it a new member
}

func (x *node) Start(p *port) {
	x.gossipLead = int8(2*p.Rand().IntN(2) - 1)
	if x.joining {
		x.anchor = p.Round()
		x.startAlone(p)
	} else {
		x.startConverged(p)
	}
}

// startConverged puts the node at a random point of each of its cycles.
func (x *node) startConverged(p *port) {
	r := p.Rand()
	x.anchor = r.IntN(x.period) - x.period
	x.order.shuffle(r)
	x.order.cursor = uint32(r.IntN(x.orderSpan))
	p.After(x.anchor+x.period, sim.Timer{Kind: probeTick})
	if x.pushPullEvery > 0 {
		p.After(r.IntN(x.pushPullPeriod(x.size)), sim.Timer{Kind: pushPullDue})
	}
	if x.reconnectEvery > 0 {
		p.After(r.IntN(x.reconnectEvery), sim.Timer{Kind: reconnectTick})
	}
}

func (x *node) startAlone(p *port) {
	x.forget(x.id)
	x.size, x.members = 0, 0
	x.order.shuffle(p.Rand())
	announcement := rumour{subject: int32(x.id), status: alive, incarnation: 1}
	if x.paper {
		announcement.incarnation += x.generation << generationShift
	}
	x.accept(p, record{}, announcement)
	p.After(x.period, sim.Timer{Kind: probeTick})
	if x.pushPullEvery > 0 {
		p.After(p.Rand().IntN(x.pushPullEvery)+x.pushPullEvery, sim.Timer{Kind: pushPullDue})
	}
	if x.reconnectEvery > 0 {
		p.After(x.reconnectEvery, sim.Timer{Kind: reconnectTick})
	}
	x.join(p, 0)
}

func (x *node) Leave(p *port) {
	own := x.get(x.id, x.id)
	x.accept(p, own, rumour{subject: int32(x.id), status: left, incarnation: own.incarnation})
}

// Receive answers first and takes in the packet's rumours after, as memberlist does.
func (x *node) Receive(p *port, from int, m *message) {
	switch m.kind {
	case ping:
		x.send(p, from, ack, m.seq, 0)
	case ack:
		x.hearAck(p, m.seq)
	case pingRequest:
		x.relay(p, from, m)
	case nack:
		if x.probing && m.seq == x.probeSeq {
			x.nacksMissing--
		}
	case gossip:
	default:
		x.receiveStream(p, from, m)
	}
	// Reading a packet's records first lets their cache misses overlap.
	for i := 1; i < len(m.rumours); i++ {
		x.fetched += x.get(x.id, int(m.rumours[i].subject)).incarnation
	}
	for _, r := range m.rumours {
		x.hear(p, r)
	}
}

func (x *node) Wake(p *port, timer sim.Timer) {
	switch timer.Kind {
	case probeTick:
		x.tick(p)
	case probeTimedOut:
		if x.probing && timer.Seq == x.probeSeq {
			x.probeIndirectly(p)
		}
	case probeDeadline:
		if x.probing && timer.Seq == x.probeSeq {
			x.judgeProbe(p)
		}
	case relayTimedOut:
		x.endRelay(p, timer.Seq, nack)
	case gossipTick:
		x.gossip(p)
	case suspicionDue:
		x.expireSuspicion(p, int(timer.Peer))
	case pushPullDue:
		x.pushPull(p)
	case exchangeTimedOut:
		x.endExchange(p, timer.Seq, false)
	case reconnectTick:
		x.reconnect(p)
	}
}

func (x *node) nextSeq() uint32 {
	x.seq++
	return x.seq
}

// untilTick returns the rounds to the next point of a grid.
func (x *node) untilTick(round, every int) int { return every - (round-x.anchor)%every }

// send sends a packet, with as many rumours as fit beside its message.
func (x *node) send(p *port, to int, k kind, seq uint32, target int) {
	m, bytes := message{kind: k, seq: seq, target: int32(target)}, x.sizes.carrier[k]+seqBytes(seq)
	if x.queue.length > 0 {
		var rumourBytes int
		m.rumours, rumourBytes = x.queue.fill(x.cluster, x.UDPBufferSize-compoundHeaderBytes-bytes, x.retransmits(x.size))
		switch {
		case k == gossip && len(m.rumours) == 1:
			bytes = rumourBytes - compoundPartBytes + checksumBytes
		case k == gossip:
			bytes = compoundHeaderBytes + rumourBytes + checksumBytes
		case len(m.rumours) > 0:
			bytes += compoundHeaderBytes + compoundPartBytes + rumourBytes
		}
	}
	x.observer.Sent(bytes)
	p.Send(to, m, 8*bytes)
}

// spread queues a rumour. The gossip timer runs only while there is something to say.
func (x *node) spread(p *port, key int32, r rumour) {
	x.queue.add(key, r)
	x.armGossip(p)
}

// The gossip and probe grids share an anchor, so a probe fails at the very instant
// of a gossip tick. Which comes first is a race, and each node tosses a coin for it.
func (x *node) armGossip(p *port) {
	if x.gossipEvery > 0 && !x.gossipArmed && x.queue.length > 0 {
		x.gossipArmed = true
		p.After(x.untilTick(p.Round()+x.gossipEvery+int(x.gossipLead), x.gossipEvery), sim.Timer{Kind: gossipTick})
	}
}

func (x *node) gossip(p *port) {
	x.gossipArmed = false
	if x.queue.length == 0 {
		return
	}
	for _, peer := range x.choose(p, x.GossipNodes, func(_ int, r record) bool {
		return r.status.isMember() || r.status == dead && !x.paper && !x.expired(r, p.Round())
	}) {
		if x.queue.length > 0 {
			x.send(p, peer, gossip, 0, 0)
		}
	}
	x.armGossip(p)
}
