package sim

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// Calls returns nodes that gossip in the random phone call model: in each round
// a node may call fanout distinct neighbours, drawn uniformly, and a call and
// its reply fit in that round. As with [Broadcast], the function must call
// [Exchange] and nothing else.
func Calls[M any](fanout int, step func(*CallRound[M])) Nodes {
	return &CallRound[M]{stepNodes: step, fanout: fanout}
}

// Exchange runs one round of calls. call returns a node's message for one peer
// and its size in bits; a node that is [Silent] sleeps, at no cost, until a
// message reaches it. answer, which may be nil, returns the reply or Silent. Nothing is received
// until every call is answered, so replies show the state at the start of the
// round. update, which may be nil, ends the round of each node that took part.
func Exchange[N, M any](r *CallRound[M], nodes []N,
	call func(node *N, round int) (message M, bits int),
	answer func(node *N, message M) (reply M, bits int),
	receive func(node *N, round, from int, message M),
	update func(node *N, round int),
) {
	// The compiler inlines a function literal that is called once, whatever its size.
	func() {
		round, awake, total := r.number, r.awake.Words(), 0
		for r.dial() {
			made := r.dialled[:0]
			for _, p := range r.dialled {
				message, size := call(&nodes[p.from], round)
				if size == Silent {
					awake[p.from>>6] &^= 1 << (p.from & 63)
					continue
				}
				total += within(r.budget, int(p.from), size)
				made = made[:len(made)+1]
				made[len(made)-1] = packet[M]{message, p.from, p.to}
			}
			r.packets = r.packets[:len(r.packets)+len(made)]
		}
		packets := r.transmit(r.packets, 0)

		calls := len(packets)
		for i := 0; answer != nil && i < calls; i++ {
			p := packets[i]
			if reply, size := answer(&nodes[p.to], p.message); size != Silent {
				total += within(r.budget, int(p.to), size)
				packets = append(packets, packet[M]{reply, p.to, p.from})
			}
		}
		packets = r.transmit(packets, calls)

		for _, p := range packets {
			awake[p.to>>6] |= 1 << (p.to & 63)
			receive(&nodes[p.to], round, int(p.from), p.message)
		}
		r.finish(packets, total)

		if update != nil {
			for u := range common(r.ran, r.ran) {
				update(&nodes[u], round)
			}
		}
	}()
}

// CallRound is the engine's side of a round of calls; see [Calls].
type CallRound[M any] struct {
	stepNodes func(*CallRound[M])
	sim       *Simulation
	number    int
	budget    uint
	fanout    int
	rand      Rand

	awake, ran *bitset.BitSet
	packets    []packet[M]
	dialled    []packet[M] // the batch of calls being made
	nextWord   int         // of awake, to be dialled
	drawn      []int
}

type packet[M any] struct {
	message  M
	from, to int32
}

func (r *CallRound[M]) check(s *Simulation) error {
	if r.fanout = min(r.fanout, s.config.N-1); r.fanout*s.config.N > MaxEdges {
		return Invalid("n", "%d nodes that each call %d peers are above the limit of %d calls a round", s.config.N, r.fanout, MaxEdges)
	}
	if err := s.checkAddressed(); err != nil {
		return err
	}
	return s.checkOneRound("calls")
}

func (r *CallRound[M]) start(s *Simulation) {
	r.sim, r.budget, r.rand = s, s.budget(), s.env.NodeRand(-1)
	// Sized once: gradual growth would leave as much again in garbage.
	r.packets = make([]packet[M], 0, (s.config.N+64)*r.fanout+min(dialBatch, s.config.N))
	r.awake = bitset.New(uint(s.config.N))
	r.awake.SetAll()
	for u, state := range s.truth.states {
		r.awake.SetTo(uint(u), state == Up)
	}
	r.ran = r.awake.Clone()
}

func (r *CallRound[M]) step(round int) {
	r.sim.rewire(round)
	r.number, r.nextWord, r.packets = round, 0, r.packets[:0]
	for _, change := range r.sim.truth.applied {
		r.awake.SetTo(uint(change.Node), r.sim.truth.State(change.Node) == Up)
	}
	r.awake.Copy(r.ran)
	r.stepNodes(r)
}

// dialBatch is about as many calls as stay in the fastest cache.
const dialBatch = 1024

// dial chooses peers for the next batch of waking nodes, in the free end of packets.
func (r *CallRound[M]) dial() bool {
	wiring, stream, awake := r.sim.transport.wiring, r.rand, r.awake.Words()
	r.packets = slices.Grow(r.packets, min(dialBatch, wiring.n)+64*r.fanout)
	batch := r.packets[len(r.packets):]
	for ; r.nextWord < len(awake) && len(batch) < min(dialBatch, wiring.n); r.nextWord++ {
		first, word := r.nextWord*64, awake[r.nextWord]
		if r.fanout == 1 && wiring.complete {
			used := len(batch)
			batch = batch[:used+bits.OnesCount64(word)]
			for i, n := used, wiring.n; i < len(batch); i, word = i+1, word&(word-1) {
				u := first + bits.TrailingZeros64(word)
				stream += goldenGamma
				batch[i].from, batch[i].to = int32(u), int32(skip(stream.below(n-1), u))
			}
			continue
		}
		r.rand = stream
		for ; word != 0; word &= word - 1 {
			batch = r.dialDistinct(batch, first+bits.TrailingZeros64(word))
		}
		stream = r.rand
	}
	r.rand, r.dialled = stream, batch
	return len(batch) > 0
}

func (r *CallRound[M]) dialDistinct(batch []packet[M], u int) []packet[M] {
	wiring := r.sim.transport.wiring
	degree := wiring.degree(u)
	r.drawn = r.drawn[:0] // in order
	for left := degree; left > max(0, degree-r.fanout); left-- {
		peer, place := r.rand.IntN(left), 0
		for ; place < len(r.drawn) && r.drawn[place] <= peer; place++ {
			peer++
		}
		if r.fanout > 1 {
			r.drawn = slices.Insert(r.drawn, place, peer)
		}
		batch = append(batch, packet[M]{from: int32(u), to: int32(wiring.neighbour(u, peer))})
	}
	return batch
}

// transmit counts the packets from index first on, and removes those that are lost.
func (r *CallRound[M]) transmit(packets []packet[M], first int) []packet[M] {
	r.sim.result.Messages += len(packets) - first
	transport := &r.sim.transport
	tracer := r.sim.Tracer
	if transport.clear() && tracer == nil {
		return packets
	}
	arrived := slices.DeleteFunc(packets[first:], func(p packet[M]) bool {
		passes := transport.passes(r.number, int(p.from), int(p.to))
		if tracer != nil {
			if tracer.Sent(r.number, int(p.from), int(p.to), p.message); passes {
				tracer.Delivered(r.number, int(p.from), int(p.to), p.message)
			}
		}
		return !passes
	})
	return packets[:first+len(arrived)]
}

func (r *CallRound[M]) finish(delivered []packet[M], bits int) {
	r.packets = delivered
	r.sim.result.Deliveries += len(delivered)
	r.sim.result.Bits += bits
	r.ran.InPlaceUnion(r.awake)
}

func (r *CallRound[M]) busyAfter(round int) int {
	if r.awake.None() {
		return Forever
	}
	return round + 1
}

func (r *CallRound[M]) stepped(among *bitset.BitSet) iter.Seq[int] { return common(r.ran, among) }
