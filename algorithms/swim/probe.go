package swim

import (
	"slices"

	"github.com/rewire/rewire/sim"
)

// prober is a node's failure detector. It runs one probe at a time.
type prober struct {
	order      order
	probing    bool
	tickMissed bool // a tick came during the probe, so the next starts at once
	reachedTCP bool
	health     int32 // Lifeguard's score: 0 is healthy

	probeSeq          uint32
	target            int32
	targetIncarnation uint32
	nacksMissing      int32
	began, deadline   int
}

// relay is a ping that the node makes on behalf of another.
type relay struct {
	seq, askerSeq uint32
	asker         int32
}

func (x *node) tick(p *port) {
	p.After(x.untilTick(p.Round(), x.period), sim.Timer{Kind: probeTick})
	// A deadline on the grid falls just after its tick, so a probe that began in this round has used that tick.
	if x.tickMissed = x.probing && x.began < p.Round(); !x.probing {
		x.probe(p)
	}
}

func (x *node) probe(p *port) {
	target, r, ok := x.nextTarget(p)
	if !ok {
		return
	}
	x.probing, x.reachedTCP = true, false
	x.probeSeq, x.target, x.targetIncarnation = x.nextSeq(), int32(target), r.incarnation
	x.began, x.deadline = p.Round(), p.Round()+int(x.health+1)*x.period
	p.After(x.timeout, sim.Timer{Kind: probeTimedOut, Seq: x.probeSeq})
	if r.status != suspect || !x.BuddySystem {
		x.send(p, target, ping, x.probeSeq, 0)
		return
	}
	m := message{kind: ping, seq: x.probeSeq, rumours: x.allocate(1)}
	m.rumours[0] = x.accusation()
	bytes := x.sizes.carrier[ping] + seqBytes(m.seq) + x.sizes.accusation + compoundHeaderBytes + 2*compoundPartBytes + checksumBytes
	x.observer.Sent(bytes)
	p.Send(target, m, 8*bytes)
}

// accusation suspects the target at the incarnation that it had when the probe began.
func (x *node) accusation() rumour {
	return rumour{subject: x.target, accuser: int32(x.id), incarnation: x.targetIncarnation, status: suspect}
}

func (x *node) probeIndirectly(p *port) {
	target := int(x.target)
	helpers := x.choose(p, x.IndirectChecks, func(peer int, r record) bool { return peer != target && r.status == alive })
	for _, helper := range helpers {
		x.send(p, helper, pingRequest, x.probeSeq, target)
	}
	x.nacksMissing = int32(max(1, len(helpers)))
	if !x.DisableTCPPings {
		p.SendReliable(target, message{kind: dial, purpose: tcpPing, seq: x.probeSeq}, 0)
	}
	p.After(x.deadline-p.Round(), sim.Timer{Kind: probeDeadline, Seq: x.probeSeq})
}

func (x *node) hearAck(p *port, seq uint32) {
	if !x.probing || seq != x.probeSeq {
		x.endRelay(p, seq, ack)
		return
	}
	if x.paper {
		x.clearSuspicion(p, int(x.target))
	}
	x.changeHealth(-1)
	x.endProbe(p)
}

// judgeProbe runs at the deadline, the only time at which the TCP ping counts.
func (x *node) judgeProbe(p *port) {
	if x.reachedTCP {
		x.changeHealth(-1)
	} else {
		x.changeHealth(max(0, x.nacksMissing))
		x.observer.Suspects(p.Round(), x.began, x.id, int(x.target))
		x.hear(p, x.accusation())
	}
	x.endProbe(p)
}

func (x *node) endProbe(p *port) {
	if x.probing = false; x.tickMissed {
		x.tickMissed = false
		x.probe(p)
	}
}

func (x *node) changeHealth(step int32) {
	if x.HealthProbing {
		x.health = min(max(x.health+step, 0), int32(x.AwarenessMaxMultiplier-1))
	}
}

func (x *node) relay(p *port, asker int, request *message) {
	seq := x.nextSeq()
	x.relays = append(x.relays, relay{seq, request.seq, int32(asker)})
	x.send(p, int(request.target), ping, seq, 0)
	p.After(x.timeout, sim.Timer{Kind: relayTimedOut, Seq: seq})
}

// endRelay tells the asker of an ack, or of its absence where nacks are in use.
func (x *node) endRelay(p *port, seq uint32, outcome kind) {
	i := slices.IndexFunc(x.relays, func(r relay) bool { return r.seq == seq })
	if i < 0 {
		return
	}
	r := x.relays[i]
	x.relays = slices.Delete(x.relays, i, i+1)
	if outcome == ack || x.HealthProbing {
		x.send(p, int(r.asker), outcome, r.askerSeq, 0)
	}
}
