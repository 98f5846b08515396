package sim

import (
	"cmp"
	"time"
)

// Network says what happens to a message on its way. The zero value delivers
// everything, one round a hop.
type Network struct {
	Round    time.Duration `yaml:"round" help:"the length of a round" min:"1" default:"1ms"`
	Latency  Latency       `yaml:"latency" help:"one-way delay of a hop: a value, a distribution or a matrix file" default:"1 round"`
	Loss     float64       `yaml:"loss" help:"chance that a hop drops a message" min:"0" max:"1"`
	Delivery string        `yaml:"delivery" help:"a message to a non-neighbour takes a shortest path, or is lost" choices:"routed direct"`
}

// RoundLength returns the length of a round.
func (n Network) RoundLength() time.Duration { return cmp.Or(n.Round, time.Millisecond) }

func (n Network) withDefaults() Network {
	n.Delivery = cmp.Or(n.Delivery, "routed")
	n.Latency.Distribution = cmp.Or(n.Latency.Distribution, "constant")
	return n
}

// transport decides the fate of each message.
type transport struct {
	wiring *wiring
	truth  *Truth
	router router
	rand   Rand
	loss   float64
	routed bool
	delays hopDelays
}

// clear reports whether every message between neighbours arrives in this round.
func (t *transport) clear() bool { return t.loss == 0 && t.truth.calm() }

// passes decides a message that must cross one edge within the round, or never.
func (t *transport) passes(round, from, to int) bool {
	if t.drops() || t.truth.State(to) != Up {
		return false
	}
	held, ok := t.truth.obstruct(round, from, to, false, &t.rand)
	return ok && held == 0
}

func (t *transport) drops() bool { return t.loss > 0 && t.rand.Chance(t.loss) }

// carry returns the rounds that an addressed message takes, if it arrives.
func (t *transport) carry(round, from, to int, reliable bool) (delay int, ok bool) {
	if delay, ok = t.truth.obstruct(round, from, to, reliable, &t.rand); !ok {
		return 0, false
	}
	switch {
	case from == to:
		return delay + 1, true
	case t.wiring.joins(from, to):
		return delay + t.delays.draw(from, to, &t.rand), reliable || !t.drops()
	case !t.routed:
		return 0, false
	}
	nextHop := t.router.towards(to)
	for u := from; u != to; u = int(nextHop[u]) {
		if nextHop[u] == noHop || !reliable && t.drops() {
			return 0, false
		}
		delay += t.delays.draw(u, int(nextHop[u]), &t.rand)
	}
	return delay, true
}
