package sim

import (
	"iter"

	"github.com/bits-and-blooms/bitset"
)

// Silent is the size in bits of no message at all.
const Silent = 0

// Broadcast returns nodes that each send at most one message a round, to
// neighbours that they do not know. The function must call [Step] and nothing else:
//
//	sim.Broadcast(func(r *sim.Round[M]) { sim.Step(r, nodes, (*node).Send, (*node).Receive, nil) })
//
// Written there, Step is compiled for the algorithm's own methods, which makes
// a round about twice as fast as calling them through an interface.
func Broadcast[M any](step func(*Round[M])) Nodes { return &Round[M]{stepNodes: step} }

// Step runs one round. send returns a node's message and its size in bits, or
// [Silent]. receive is called for each neighbour's message, in no promised
// order. update, which may be nil, ends the node's round.
func Step[N, M any](r *Round[M], nodes []N,
	send func(node *N, round int) (message M, bits int),
	receive func(node *N, round, from int, message M),
	update func(node *N, round int),
) {
	// The compiler inlines a function literal that is called once, whatever its size.
	func() {
		round, outbox, nodes := r.number, r.outbox, nodes[:len(r.outbox)]

		for _, up := range r.upNodes {
			messages, total, budget := 0, 0, r.budget
			for u := up.first; u < up.end; u++ {
				message, bits := send(&nodes[u], round)
				outbox[u] = outgoing[M]{message, bits != Silent}
				if bits != Silent {
					messages, total = messages+1, total+within(budget, u, bits)
				}
			}
			r.sim.result.Messages += messages
			r.sim.result.Bits += total
		}

		r.chooseGraph()

		deliveries := 0
		for r.nextLinks() {
			for _, e := range r.twoWay {
				u, v := &outbox[e.U], &outbox[e.V]
				if u.sent {
					receive(&nodes[e.V], round, int(e.U), u.message)
					deliveries++
				}
				if v.sent {
					receive(&nodes[e.U], round, int(e.V), v.message)
					deliveries++
				}
			}
			for _, e := range r.oneWay {
				receive(&nodes[e.V], round, int(e.U), outbox[e.U].message)
			}
			deliveries += len(r.oneWay)
		}
		r.sim.result.Deliveries += deliveries

		if update != nil {
			for _, up := range r.upNodes {
				for u := up.first; u < up.end; u++ {
					update(&nodes[u], round)
				}
			}
		}
	}()
}

// Round is the engine's side of a broadcast round; see [Broadcast].
type Round[M any] struct {
	stepNodes func(*Round[M])
	sim       *Simulation
	number    int
	budget    uint
	outbox    []outgoing[M]
	upNodes   []nodeRange

	batch          int    // batches of links handed out in this round
	twoWay, oneWay []Edge // the current batch
	completeRow    []Edge
}

type outgoing[M any] struct {
	message M
	sent    bool
}

type nodeRange struct{ first, end int }

func (r *Round[M]) check(s *Simulation) error {
	if s.tooDenseToBroadcast() {
		return s.config.refuseBroadcast()
	}
	return s.checkOneRound("broadcasts")
}

func (s *Simulation) tooDenseToBroadcast() bool {
	return s.topology.Complete && s.config.N*(s.config.N-1)/2 > MaxEdges
}

func (c Config) refuseBroadcast() error {
	return Invalid("n", "%s broadcasts over every edge, and the complete graph on %d nodes has more than the limit of %d; "+
		"choose a sparser adversary", c.Algorithm.Name, c.N, MaxEdges)
}

// broadcastsWhenSmall tries the algorithm on a few nodes, so that a refusal need not wait for millions to be built.
func (c Config) broadcastsWhenSmall() bool {
	small, err := New(Config{N: 256, Algorithm: c.Algorithm, Adversary: c.Adversary})
	return err == nil && small.Broadcasts()
}

func (r *Round[M]) start(s *Simulation) {
	r.sim, r.budget = s, s.budget()
	r.outbox = make([]outgoing[M], s.config.N)
	s.view.Sends = func(u int) bool { return r.outbox[u].sent }
	r.findUpNodes()
}

func (r *Round[M]) findUpNodes() {
	r.upNodes = r.upNodes[:0]
	clear(r.outbox)
	for u := range r.outbox {
		switch last := len(r.upNodes) - 1; {
		case r.sim.truth.State(u) != Up:
		case last >= 0 && r.upNodes[last].end == u:
			r.upNodes[last].end++
		default:
			r.upNodes = append(r.upNodes, nodeRange{u, u + 1})
		}
	}
}

// step lets an adversary that may not see this round's messages choose before
// they exist. Nodes do not see the graph, so they cannot tell the difference.
func (r *Round[M]) step(round int) {
	r.number, r.batch = round, 0
	if len(r.sim.truth.applied) > 0 {
		r.findUpNodes()
	}
	if r.sim.topology.Power != StronglyAdaptive {
		r.sim.rewire(round)
	}
	r.stepNodes(r)
}

func (r *Round[M]) chooseGraph() {
	if r.sim.topology.Power == StronglyAdaptive {
		r.sim.rewire(r.number)
	}
	for u := 0; r.sim.Tracer != nil && u < len(r.outbox); u++ {
		if r.outbox[u].sent {
			r.sim.Tracer.Sent(r.number, u, Everyone, r.outbox[u].message)
		}
	}
}

// nextLinks hands out the round's edges: all at once, or those of the complete
// graph row by row. Under faults it sorts out the messages that get through.
func (r *Round[M]) nextLinks() bool {
	wiring, transport := r.sim.transport.wiring, &r.sim.transport
	edges := wiring.graph.edges
	switch {
	case wiring.complete && r.batch < wiring.n-1:
		edges = r.completeRow[:0]
		for v := r.batch + 1; v < wiring.n; v++ {
			edges = append(edges, Edge{int32(r.batch), int32(v)})
		}
		r.completeRow = edges
	case r.batch > 0:
		return false
	}
	r.batch++
	r.twoWay, r.oneWay = edges, r.oneWay[:0]
	if transport.clear() && r.sim.Tracer == nil {
		return true
	}
	r.twoWay = nil
	for _, e := range edges {
		for _, link := range [2]Edge{e, {e.V, e.U}} {
			if r.outbox[link.U].sent && transport.passes(r.number, int(link.U), int(link.V)) {
				r.oneWay = append(r.oneWay, link)
				if r.sim.Tracer != nil {
					r.sim.Tracer.Delivered(r.number, int(link.U), int(link.V), r.outbox[link.U].message)
				}
			}
		}
	}
	return true
}

func (r *Round[M]) busyAfter(round int) int { return round + 1 }

func (r *Round[M]) stepped(among *bitset.BitSet) iter.Seq[int] { return common(among, among) }
