package queue

import "math/bits"

// requestSets are Algorithm 2's set A of known requests, and the part of it not
// yet sent in this period. Both are touched for every message, so their bits lie
// side by side and the methods are small enough to inline.
type requestSets struct {
	words []requestWord
	first int // no earlier word has an unsent request
}

type requestWord struct{ known, unsent uint64 }

func (s *requestSets) learn(q request) {
	i, bit := int(q>>6), uint64(1)<<(q&63)
	w := &s.words[i]
	w.unsent |= bit &^ w.known
	w.known |= bit
	s.first = min(s.first, i)
}

func (s *requestSets) takeUnsent() request {
	for ; s.first < len(s.words); s.first++ {
		if w := &s.words[s.first]; w.unsent != 0 {
			q := s.first<<6 | bits.TrailingZeros64(w.unsent)
			w.unsent &= w.unsent - 1
			return request(q)
		}
	}
	return none
}

func (s *requestSets) markAllUnsent() {
	for i := range s.words {
		s.words[i].unsent = s.words[i].known
	}
	s.first = 0
}

func (s *requestSets) leastKnown() request {
	for i, w := range s.words {
		if w.known != 0 {
			return request(i<<6 | bits.TrailingZeros64(w.known))
		}
	}
	return none
}

func (s *requestSets) knows(q request) bool { return s.words[q>>6].known>>(q&63)&1 != 0 }
func (s *requestSets) forget(q request)     { s.words[q>>6].known &^= 1 << (q & 63) }
