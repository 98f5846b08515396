package sim

import (
	"fmt"
	"math/bits"
	"slices"
)

// auditor holds an adversary to its promise, and clears its graphs of repeated edges.
type auditor struct {
	n, interval int
	now, before edgeTable
	stable      Partition
	attached    []uint32 // the last check in which each node joined the tree
	checks      uint32
}

type brokenPromise struct{ interval, first, last, cutOff int }

func (b *brokenPromise) describe(label func(int) string) string {
	edges := fmt.Sprintf("the edges common to rounds %d to %d", b.first, b.last)
	if b.first == b.last {
		edges = fmt.Sprintf("the edges of round %d", b.last)
	}
	promise := fmt.Sprintf("%d-interval connectivity", b.interval)
	if b.interval == Forever {
		promise = "a static connected graph"
	}
	return fmt.Sprintf("the promise of %s broke: %s do not join node %s to node %s", promise, edges, label(0), label(b.cutOff))
}

// check takes the graph of a round. An edge that the last graph lacked dates from the round arrival.
func (a *auditor) check(g *Graph, arrival, round int) *brokenPromise {
	if len(g.edges) > MaxEdges {
		panic(fmt.Sprintf("the adversary added %d edges, above the limit of %d", len(g.edges), MaxEdges))
	}
	if a.interval <= 1 && a.isTreeInOrder(g.edges) {
		return nil
	}
	if a.interval > 1 {
		a.now, a.before = a.before, a.now
	}
	g.edges = a.now.fill(a.n, g.edges)
	if a.interval == 0 {
		return nil
	}
	first := max(0, round-a.interval+1)
	a.stable.reset(a.n)
	for _, e := range g.edges {
		since := arrival
		if a.interval > 1 {
			if place := *a.before.slot(e.Ordered()); place > 0 {
				since = a.before.since[place-1]
			}
			a.now.since = append(a.now.since, since)
		}
		if since <= first && a.stable.Parts > 1 {
			a.stable.Join(e)
		}
	}
	for u := 1; a.stable.Parts > 1; u++ {
		if a.stable.root(int32(u)) != a.stable.root(0) {
			return &brokenPromise{a.interval, first, round, u}
		}
	}
	return nil
}

// isTreeInOrder recognises a spanning tree whose every edge attaches a new node.
// Such a graph is connected and has no repeated edge.
func (a *auditor) isTreeInOrder(edges []Edge) bool {
	if len(edges) != a.n-1 || uint(edges[0].U) >= uint(a.n) {
		return false
	}
	if a.checks++; a.checks == 0 || a.attached == nil {
		a.attached, a.checks = make([]uint32, a.n), 1
	}
	attached, now := a.attached, a.checks
	attached[edges[0].U] = now
	for _, e := range edges {
		u, v := uint(e.U), uint(e.V)
		if u >= uint(len(attached)) || v >= uint(len(attached)) || attached[u] != now || attached[v] == now {
			return false
		}
		attached[v] = now
	}
	return true
}

// edgeTable is a hash set of one graph's edges. Refilling it costs time in proportion to
// them, where clearing a map would cost as much as the largest graph that it ever held.
type edgeTable struct {
	slots []int32 // a place in edges, from 1; 0 is free
	edges []Edge
	since []int // the first round of each edge's unbroken stay
	shift uint
}

// slot returns where an ordered edge is, or belongs.
func (t *edgeTable) slot(e Edge) *int32 {
	for i := int((uint64(e.U)<<32 | uint64(e.V)) * goldenGamma >> (t.shift & 63)); ; i++ {
		if slot := &t.slots[i&(len(t.slots)-1)]; *slot == 0 || t.edges[*slot-1] == e {
			return slot
		}
	}
}

// fill makes the table hold the given edges, and returns them without repeats.
func (t *edgeTable) fill(n int, edges []Edge) []Edge {
	// A collision costs a mispredicted branch, so a table that fits in the cache is kept sparse.
	width := bits.Len(uint(min(8*len(edges), max(1<<16, 2*len(edges)))))
	t.slots, t.shift = slices.Grow(t.slots[:0], 1<<width)[:1<<width], uint(64-width)
	t.edges, t.since = slices.Grow(t.edges[:0], len(edges)), t.since[:0]
	clear(t.slots)
	for _, e := range edges {
		if uint(e.U) >= uint(n) || uint(e.V) >= uint(n) || e.U == e.V {
			panic(fmt.Sprintf("the adversary added the edge %d-%d, which does not join two of the %d nodes", e.U, e.V, n))
		}
		if slot := t.slot(e.Ordered()); *slot == 0 {
			edges[len(t.edges)] = e
			t.edges = append(t.edges, e.Ordered())
			*slot = int32(len(t.edges))
		}
	}
	return edges[:len(t.edges)]
}
