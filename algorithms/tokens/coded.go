package tokens

import (
	"fmt"
	"math/bits"

	"github.com/rewire/rewire/sim"
)

// vector is a sum of tokens over GF(2): a bit for each token in it, then one word that is the sum of their payloads.
type vector []uint64

// add skips the words before first, which the caller knows to be zero in other.
func (v vector) add(other vector, first int) {
	other = other[:len(v)]
	for i := first; i < len(v); i++ {
		v[i] ^= other[i]
	}
}

// coder keeps a basis of all that it has heard, and sends a random sum of it.
type coder struct {
	basis  []uint64 // row i is the vector whose lowest token is i, if pivots has i
	pivots []uint64
	rank   int
	saying vector
	rand   sim.Rand
	*codingRules
}

type codingRules struct {
	k, width int
	scratch  vector
}

func (x *coder) row(token int) vector { return x.basis[token*x.width:][:x.width] }

func (x *coder) Send(int) (vector, int) {
	clear(x.saying)
	if x.rank == 0 {
		return nil, sim.Silent
	}
	for i, pivots := range x.pivots {
		for chosen := pivots & x.rand.Uint64(); chosen != 0; chosen &= chosen - 1 {
			x.saying.add(x.row(i*64+bits.TrailingZeros64(chosen)), i)
		}
	}
	return x.saying, x.k + payloadBits
}

// reduce leaves in scratch what the basis cannot express of v, and returns its lowest token, or -1.
func (x *coder) reduce(v vector) int {
	if x.rank == x.k {
		return -1
	}
	copy(x.scratch, v)
	for i, pivots := range x.pivots {
		for x.scratch[i] != 0 {
			low := bits.TrailingZeros64(x.scratch[i])
			if pivots>>low&1 == 0 {
				return i*64 + low
			}
			x.scratch.add(x.row(i*64+low), i)
		}
	}
	return -1
}

func (x *coder) Receive(_, _ int, v vector) {
	if token := x.reduce(v); token >= 0 {
		copy(x.row(token), x.scratch)
		x.pivots[token/64] |= 1 << (token % 64)
		x.rank++
	}
}

func (r *run) payload(token int) uint64 { return uint64(r.env.Rand.Fork(-1).Fork(token)) }

func (r *run) coded() *sim.Protocol {
	width := (r.k+63)/64 + 1
	rules := &codingRules{k: r.k, width: width, scratch: make(vector, width)}
	nodes := sim.Spawn(r.env, func(u int) coder {
		x := coder{basis: make([]uint64, r.k*width), pivots: make([]uint64, width-1), saying: make(vector, width), rand: r.env.NodeRand(u), codingRules: rules}
		for token := range r.k {
			if r.holds(u, token) {
				clear(x.saying)
				x.saying[token/64], x.saying[width-1] = 1<<(token%64), r.payload(token)
				x.Receive(0, u, x.saying)
			}
		}
		return x
	})
	r.learned = func(u int) int { return nodes[u].rank }
	r.audit = func() error { return r.checkDecoding(nodes) }
	return &sim.Protocol{
		Nodes:   sim.Broadcast(func(r *sim.Round[vector]) { sim.Step(r, nodes, (*coder).Send, (*coder).Receive, nil) }),
		Budget:  r.k + payloadBits,
		View:    sim.View{Teaches: func(u, v int) bool { return nodes[v].reduce(nodes[u].saying) >= 0 }},
		Display: sim.Display{Message: func(sum any) string { return fmt.Sprintf("the sum of tokens %x", []uint64(sum.(vector)[:width-1])) }},
	}
}

// checkDecoding holds every stored sum to the true payloads, so that full rank really means every token.
func (r *run) checkDecoding(nodes []coder) error {
	payloads := make([]uint64, r.k)
	for token := range payloads {
		payloads[token] = r.payload(token)
	}
	for u := range nodes {
		for token := range r.k {
			row := nodes[u].row(token)
			sum := row[len(row)-1]
			for i, word := range row[:len(row)-1] {
				for ; word != 0; word &= word - 1 {
					sum ^= payloads[i*64+bits.TrailingZeros64(word)]
				}
			}
			if sum != 0 {
				return fmt.Errorf("node %s would decode token %d wrongly", r.env.Label(u), token)
			}
		}
	}
	return nil
}
