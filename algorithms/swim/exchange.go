package swim

import (
	"slices"

	"github.com/rewire/rewire/sim"
)

// exchange is a push/pull of whole tables that the node has begun.
type exchange struct {
	seq      uint32
	periodic bool
	nextSeed int // of a join: whom to try if this fails; otherwise 0
}

func (x *node) beginExchange(p *port, peer int, e exchange) {
	e.seq = x.nextSeq()
	x.exchanges = append(x.exchanges, e)
	p.SendReliable(peer, message{kind: dial, purpose: pushTable, seq: e.seq}, 0)
	p.After(x.tcpTimeout, sim.Timer{Kind: exchangeTimedOut, Seq: e.seq})
}

func (x *node) exchangeIndex(seq uint32) int {
	return slices.IndexFunc(x.exchanges, func(e exchange) bool { return e.seq == seq })
}

func (x *node) endExchange(p *port, seq uint32, succeeded bool) {
	i := x.exchangeIndex(seq)
	if i < 0 {
		return
	}
	e := x.exchanges[i]
	x.exchanges = slices.Delete(x.exchanges, i, i+1)
	switch {
	case e.periodic:
		p.After(x.pushPullPeriod(x.size), sim.Timer{Kind: pushPullDue})
	case e.nextSeed > 0 && !succeeded:
		x.join(p, e.nextSeed)
	}
}

// join asks seed number i, or the next that is not the node itself.
func (x *node) join(p *port, i int) {
	for tries := range x.Seeds {
		if seed := int(x.Seeds[(i+tries)%len(x.Seeds)]); seed != x.id {
			x.beginExchange(p, seed, exchange{nextSeed: i + tries + 1})
			return
		}
	}
}

func (x *node) pushPull(p *port) {
	if peers := x.choose(p, 1, func(_ int, r record) bool { return r.status == alive }); len(peers) > 0 {
		x.beginExchange(p, peers[0], exchange{periodic: true})
	} else {
		p.After(x.pushPullPeriod(x.size), sim.Timer{Kind: pushPullDue})
	}
}

// reconnect tries one failed node, with a chance that keeps the whole cluster to about one try for each.
func (x *node) reconnect(p *port) {
	p.After(x.reconnectEvery, sim.Timer{Kind: reconnectTick})
	if p.Rand().IntN(x.members+1) >= x.failures {
		return
	}
	for {
		peer := p.Rand().Other(len(x.base), x.id)
		if status := x.get(x.id, peer).status; status == dead || status == failed {
			x.beginExchange(p, peer, exchange{})
			return
		}
	}
}

// receiveStream plays both ends of a TCP connection: a handshake, a request and its reply.
func (x *node) receiveStream(p *port, from int, m *message) {
	reply := message{seq: m.seq, purpose: m.purpose}
	bytes := 0
	switch {
	case m.kind == dial:
		reply.kind = accept
	case m.kind == accept && m.purpose == tcpPing:
		reply.kind, bytes = tcpPing, x.sizes.carrier[ping]
	case m.kind == tcpPing:
		reply.kind, bytes = tcpAck, x.sizes.carrier[ack]
	case m.kind == tcpAck:
		x.reachedTCP = x.reachedTCP || x.probing && m.seq == x.probeSeq
		return
	case m.kind == pushTable:
		reply.kind, reply.table, bytes = pullTable, x.snapshot(x.id), x.size*x.sizes.tableEntry
		defer x.merge(p, m.table)
	case x.exchangeIndex(m.seq) < 0: // it has timed out
		return
	case m.kind == accept:
		reply.kind, reply.table, bytes = pushTable, x.snapshot(x.id), x.size*x.sizes.tableEntry
	default:
		x.merge(p, m.table)
		x.endExchange(p, m.seq, true)
		return
	}
	p.SendReliable(from, reply, 8*bytes)
}

// merge takes a peer's table as rumours. In memberlist a death learnt this way
// is only grounds for the node's own suspicion.
func (x *node) merge(p *port, table *snapshot) {
	for subject, theirs := range x.news(x.id, table) {
		r := rumour{subject: int32(subject), accuser: int32(x.id), incarnation: theirs.incarnation, status: theirs.status}
		switch {
		case r.status == unknown || r.status == failed:
			continue
		case r.status == dead && !x.paper:
			r.status = suspect
		}
		x.hear(p, r)
	}
	x.share(x.id)
}
