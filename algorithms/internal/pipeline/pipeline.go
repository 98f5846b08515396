// Package pipeline is Kuhn, Lynch and Oshman's pipelined dissemination, which
// both queuing and token forwarding use: in each round, send the least item that
// you know and have not yet sent in this period.
package pipeline

import (
	"math/bits"

	"github.com/rewire/rewire/sim"
)

// Schedule is cycles of ceil(n/T) periods of 2T rounds. In one cycle the least T items reach every node.
type Schedule struct{ T, Period, Cycle int }

// NewSchedule returns the schedule for a given T or, if that is nil, for half the adversary's promise.
func NewSchedule(env *sim.Env, given *int) Schedule {
	T := min(max(env.Interval/2, 1), env.N)
	if given != nil {
		if T = *given; 2*T-1 > env.Interval && env.Interval > 0 {
			env.Warn("T = %d needs an interval of %d, and the adversary promises %d: the algorithm may break", T, 2*T-1, env.Interval)
		}
	}
	return Schedule{T, 2 * T, 2 * T * ((env.N + T - 1) / T)}
}

// PeriodEnd returns the last round of the period that holds the given one.
func (s Schedule) PeriodEnd(round int) int { return (round/s.Period+1)*s.Period - 1 }

// Rounds returns the length of the cycles that so many items take.
func (s Schedule) Rounds(items int) float64 { return float64((items+s.T-1)/s.T) * float64(s.Cycle) }

// None is no item.
const None = -1

// Sets are a node's known items, and those of them not yet sent in this period.
// Both are touched for every message, so their bits lie side by side and the
// methods are small enough to inline.
type Sets struct {
	words []word
	first int // no earlier word has an unsent item
}

type word struct{ known, unsent uint64 }

// NewSets returns a function that gives each of n nodes empty sets for so many items, out of one block.
func NewSets(n, items int) func(u int) Sets {
	width := (items + 63) / 64
	block := make([]word, n*width)
	return func(u int) Sets {
		words := block[u*width:][:width]
		clear(words)
		return Sets{words: words}
	}
}

// Learn adds an item, as unsent if it is new.
func (s *Sets) Learn(item int32) {
	i, bit := int(item>>6), uint64(1)<<(item&63)
	if w := &s.words[i]; w.known&bit == 0 {
		w.known, w.unsent, s.first = w.known|bit, w.unsent|bit, min(s.first, i)
	}
}

// TakeUnsent returns the least unsent item, or [None], and marks it sent.
func (s *Sets) TakeUnsent() int32 {
	for ; s.first < len(s.words); s.first++ {
		if w := &s.words[s.first]; w.unsent != 0 {
			item := s.first<<6 | bits.TrailingZeros64(w.unsent)
			w.unsent &= w.unsent - 1
			return int32(item)
		}
	}
	return None
}

// NewPeriod marks every known item unsent.
func (s *Sets) NewPeriod() {
	for i := range s.words {
		s.words[i].unsent = s.words[i].known
	}
	s.first = 0
}

// Least returns the least known item, or [None].
func (s *Sets) Least() int32 {
	for i, w := range s.words {
		if w.known != 0 {
			return int32(i<<6 | bits.TrailingZeros64(w.known))
		}
	}
	return None
}

// Knows reports whether an item is known.
func (s *Sets) Knows(item int32) bool { return s.words[item>>6].known>>(item&63)&1 != 0 }

// Drop forgets an item.
func (s *Sets) Drop(item int32) { s.words[item>>6].known &^= 1 << (item & 63) }
