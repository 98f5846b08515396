// Package trace reads recorded networks, and plays them round by round.
package trace

import (
	"slices"
	"time"

	"github.com/rewire/rewire/sim"
)

// Trace is a recording. It is never changed once read, so runs share it.
type Trace struct {
	Labels   []string
	Rounds   int
	Contacts []Contact // by first round; a pair may have several in one round
	Timed    bool
	Bin      time.Duration // 0 for a file that counts rounds, or has no times

	Reading string   // how the file was understood
	Guessed bool     // from the data, with no header to say
	Doubts  []string // what was accepted, but may be a slip
	Rows    int
	// Rows that were dropped.
	SelfLoops, UnmatchedDowns, OtherEvents int
}

// Contact is an edge that is present from its first round to its last.
type Contact struct {
	sim.Edge
	First, Last int32
}

// Player follows a trace. Moving forward costs only the contacts passed.
type Player struct {
	contacts []Contact
	round    int
	next     int
	active   []Contact
}

// NewPlayer returns a player of contacts that are sorted by first round.
func NewPlayer(contacts []Contact) *Player { return &Player{contacts: contacts} }

// Seek returns the contacts of a round, and whether they may differ from those last returned.
func (p *Player) Seek(round int) (active []Contact, changed bool) {
	if changed = round < p.round; changed {
		p.next, p.active = 0, p.active[:0]
	}
	p.round = round
	before := len(p.active)
	p.active = slices.DeleteFunc(p.active, func(c Contact) bool { return int(c.Last) < round })
	changed = changed || len(p.active) < before
	for ; p.next < len(p.contacts) && int(p.contacts[p.next].First) <= round; p.next++ {
		if c := p.contacts[p.next]; int(c.Last) >= round {
			p.active, changed = append(p.active, c), true
		}
	}
	return p.active, changed
}
