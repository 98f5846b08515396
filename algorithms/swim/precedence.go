package swim

import (
	"slices"

	"github.com/rewire/rewire/algorithms/liveness"
	"github.com/rewire/rewire/sim"
)

// generationShift splits an incarnation under the paper's rules, where death is
// final: the high bits count restarts, and each restart is a new member.
const generationShift = 20

// suspicion is one node's timer on another.
type suspicion struct {
	began, deadline     int
	tableSize, accusers int32 // the size when it began
}

// hear applies the rules of precedence to a rumour.
func (x *node) hear(p *port, r rumour) {
	known := x.get(x.id, int(r.subject))
	switch {
	case int(r.subject) == x.id:
		x.hearOfSelf(p, known, r)
	case x.paper && overridesInPaper(r, known), !x.paper && overridesInMemberlist(r, known):
		x.accept(p, known, r)
	case r.status == suspect && known.status == suspect && r.incarnation >= known.incarnation && !known.confirmed:
		x.confirm(p, known, r)
	}
}

func overridesInMemberlist(r rumour, known record) bool {
	switch r.status {
	case alive:
		return r.incarnation > known.incarnation
	case suspect:
		return known.status == alive && r.incarnation >= known.incarnation
	}
	return known.status.isMember() && r.incarnation >= known.incarnation
}

// overridesInPaper is the order of section 4.2 of the paper.
func overridesInPaper(r rumour, known record) bool {
	generation, knownGeneration := r.incarnation>>generationShift, known.incarnation>>generationShift
	switch {
	case known.status == unknown || generation > knownGeneration:
		return r.status == alive || known.status != unknown
	case generation < knownGeneration || !known.status.isMember():
		return false
	case r.status == suspect && known.status == alive:
		return r.incarnation >= known.incarnation
	case r.status.isMember():
		return r.incarnation > known.incarnation
	}
	return true
}

// hearOfSelf refutes whatever contradicts the node, unless it is stale or the node has left.
func (x *node) hearOfSelf(p *port, own record, r rumour) {
	stale := r.incarnation < own.incarnation || r.status == alive && r.incarnation == own.incarnation
	if stale || own.status == left || x.paper && r.status != suspect {
		return
	}
	refutation := rumour{subject: r.subject, status: alive, incarnation: r.incarnation + 1}
	x.write(p.Round(), x.id, own, record{status: alive, incarnation: refutation.incarnation})
	x.changeHealth(+1)
	if x.paper {
		x.spread(p, r.subject, refutation)
	} else {
		x.spread(p, refutationKey, refutation)
	}
}

// accept makes a rumour the node's own belief, and passes it on.
func (x *node) accept(p *port, known record, r rumour) {
	now := record{incarnation: r.incarnation, status: r.status}
	switch {
	case r.status == suspect:
		now.detail = x.newSuspicion(p.Round())
		now.confirmed = x.addAccuser(p, now.detail, r)
	case r.status != alive && !x.paper:
		now.detail = p.Round() + 1
	case r.status != alive: // final, so the same in every table
		now.incarnation = r.incarnation >> generationShift << generationShift
	}
	x.write(p.Round(), int(r.subject), known, now)
	x.spread(p, r.subject, r)
}

// write is the one place where a table changes.
func (x *node) write(round, subject int, was, now record) {
	x.put(x.id, subject, now)
	if was.status == suspect {
		x.spareSuspicions = append(x.spareSuspicions, was.detail)
	}
	x.count(subject, was.status, -1)
	x.count(subject, now.status, +1)
	if subject != x.id {
		x.observer.Changed(round, subject, was.status.belief(), now.status.belief())
	}
}

func (x *node) count(subject int, s status, step int) {
	if s.isMember() || !x.paper && (s == dead || s == left) {
		x.size += step
	}
	if s.isMember() && subject != x.id {
		x.members += step
	}
	if s == dead || s == failed {
		x.failures += step
	}
}

func (s status) belief() liveness.Belief {
	switch s {
	case alive:
		return liveness.Alive
	case suspect:
		return liveness.Suspect
	}
	return liveness.Absent
}

func (x *node) newSuspicion(round int) (index int) {
	if last := len(x.spareSuspicions) - 1; last >= 0 {
		index, x.spareSuspicions = x.spareSuspicions[last], x.spareSuspicions[:last]
	} else {
		index, x.suspicions = len(x.suspicions), append(x.suspicions, suspicion{})
		x.accusers = append(x.accusers, make([]int32, x.maxAccusers)...)
	}
	x.suspicions[index] = suspicion{began: round, tableSize: int32(x.size)}
	for i := range x.accusersOf(index) {
		x.accusersOf(index)[i] = -1
	}
	return index
}

func (c *cluster) accusersOf(suspicion int) []int32 {
	return c.accusers[suspicion*c.maxAccusers:][:c.maxAccusers]
}

// confirm shortens a suspicion for each of the first few other accusers, and passes those on.
func (x *node) confirm(p *port, known record, r rumour) {
	if slices.Contains(x.accusersOf(known.detail), r.accuser) {
		return
	}
	if known.confirmed = x.addAccuser(p, known.detail, r); known.confirmed {
		x.put(x.id, int(r.subject), known)
	}
	x.spread(p, r.subject, r)
}

// addAccuser sets a suspicion's timer, and reports whether it is now as short as it gets.
func (x *node) addAccuser(p *port, index int, r rumour) (confirmed bool) {
	s := &x.suspicions[index]
	s.deadline = s.began + x.suspicionTimeout(int(s.tableSize), int(s.accusers))
	x.accusersOf(index)[s.accusers] = r.accuser
	s.accusers++
	p.After(s.deadline-p.Round(), sim.Timer{Kind: suspicionDue, Peer: r.subject})
	return int(s.accusers) > x.wantedConfirmations(int(s.tableSize))
}

func (x *node) expireSuspicion(p *port, subject int) {
	if known := x.get(x.id, subject); known.status == suspect && x.suspicions[known.detail].deadline <= p.Round() {
		x.observer.Declares(x.id, subject)
		x.accept(p, known, rumour{subject: int32(subject), accuser: int32(x.id), incarnation: known.incarnation, status: dead})
	}
}

// clearSuspicion is what a successful probe does in the paper.
func (x *node) clearSuspicion(p *port, subject int) {
	if known := x.get(x.id, subject); known.status == suspect {
		x.accept(p, known, rumour{subject: int32(subject), incarnation: known.incarnation, status: alive})
	}
}

func (x *node) expired(tombstone record, round int) bool {
	return round-(tombstone.detail-1) > x.gossipToDead
}

func (x *node) purge(round int) {
	if x.size == x.members+1 {
		return
	}
	for subject := range x.unsettled(x.id) {
		r := x.get(x.id, subject)
		if subject == x.id || r.status != dead && r.status != left || x.paper || !x.expired(r, round) {
			continue
		}
		if r.status == dead && x.reconnectEvery > 0 {
			x.write(round, subject, r, record{status: failed})
		} else {
			x.write(round, subject, r, record{})
		}
	}
}
