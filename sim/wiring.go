package sim

import (
	"fmt"
	"slices"
)

// wiring holds the current graph, and holds the adversary to its promise.
type wiring struct {
	n        int
	complete bool
	interval int
	graph    Graph
	version  int // counts changes of the graph

	lists     adjacency
	listsMade bool
	seen      marks

	// For a promise above 1: the first round of each neighbour's unbroken stay,
	// in the order of lists.neighbours, and both as they were before the last change.
	since, sinceBefore []int
	listsBefore        adjacency
	sinceByNode        []int
	lastRound          int // the last round whose graph was used
	queue              []int32
}

func newWiring(n int, topology *Topology) *wiring {
	w := &wiring{n: n, complete: topology.Complete, interval: topology.Interval, lastRound: -1}
	if !w.complete {
		w.graph.changed = true
		w.seen.stamps = make([]uint32, n)
	}
	return w
}

// settle takes the graph as the adversary left it for the given round. An
// unchanged graph needs no check: as the window slides, its common part only grows.
func (w *wiring) settle(round int) *brokenPromise {
	lastRound := w.lastRound
	w.lastRound = round
	if !w.graph.changed {
		return nil
	}
	w.graph.changed, w.listsMade = false, false
	w.version++
	if len(w.graph.edges) > MaxEdges {
		panic(fmt.Sprintf("the adversary added %d edges, above the limit of %d", len(w.graph.edges), MaxEdges))
	}
	if w.interval <= 1 && w.isTreeInOrder() {
		return nil
	}
	if w.interval > 1 {
		w.lists, w.listsBefore = w.listsBefore, w.lists
	}
	if w.adjacency().dropRepeats(&w.seen) {
		w.graph.edges = w.lists.appendEdges(w.graph.edges[:0])
	}
	if w.interval == 0 {
		return nil
	}
	if w.interval > 1 {
		w.dateEdges(lastRound + 1)
	}
	first := max(0, round-w.interval+1)
	cutOff, found := w.unreached(first)
	if !found {
		return nil
	}
	return &brokenPromise{w.interval, first, round, cutOff}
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

func (w *wiring) adjacency() *adjacency {
	if !w.listsMade {
		w.lists.build(w.n, w.graph.edges)
		w.listsMade = true
	}
	return &w.lists
}

// isTreeInOrder recognises a spanning tree whose every edge attaches a new node.
// Such a graph is connected and has no repeated edge.
func (w *wiring) isTreeInOrder() bool {
	edges := w.graph.edges
	if len(edges) != w.n-1 || uint(edges[0].U) >= uint(w.n) {
		return false
	}
	w.seen.clear()
	stamps, now := w.seen.stamps, w.seen.now
	stamps[edges[0].U] = now
	for _, e := range edges {
		u, v := uint(e.U), uint(e.V)
		if u >= uint(len(stamps)) || v >= uint(len(stamps)) || stamps[u] != now || stamps[v] == now {
			return false
		}
		stamps[v] = now
	}
	return true
}

// dateEdges carries over the age of each edge that stayed. A new one is dated
// from the round after the last graph that lacked it: skipped rounds were never used.
func (w *wiring) dateEdges(arrival int) {
	w.since, w.sinceBefore = w.sinceBefore, w.since
	w.since = slices.Grow(w.since[:0], len(w.lists.neighbours))[:len(w.lists.neighbours)]
	if w.listsBefore.rows == nil {
		return // the first graph: every edge dates from round 0
	}
	if w.sinceByNode == nil {
		w.sinceByNode = make([]int, w.n)
	}
	for _, u := range w.lists.linked {
		now := w.lists.of(int(u))
		for _, v := range now {
			w.sinceByNode[v] = arrival
		}
		before := w.sinceBefore[w.listsBefore.rows[u].start:]
		for i, v := range w.listsBefore.of(int(u)) {
			w.sinceByNode[v] = before[i]
		}
		since := w.since[w.lists.rows[u].start:]
		for i, v := range now {
			since[i] = w.sinceByNode[v]
		}
	}
}

// unreached finds a node that the edges present since round first do not join to node 0.
func (w *wiring) unreached(first int) (node int, found bool) {
	w.seen.clear()
	w.seen.add(0)
	queue := append(w.queue[:0], 0)
	for next := 0; next < len(queue); next++ {
		u := int(queue[next])
		start := int(w.lists.rows[u].start)
		for i, v := range w.lists.of(u) {
			if !w.seen.has(v) && (w.interval == 1 || w.since[start+i] <= first) {
				w.seen.add(v)
				queue = append(queue, v)
			}
		}
	}
	w.queue = queue
	if len(queue) == w.n {
		return 0, false
	}
	return slices.IndexFunc(w.seen.stamps, func(stamp uint32) bool { return stamp != w.seen.now }), true
}

func (w *wiring) degree(u int) int {
	if w.complete {
		return w.n - 1
	}
	return int(w.adjacency().rows[u].degree)
}

// neighbour returns u's neighbour number i. The caller has asked for u's degree.
func (w *wiring) neighbour(u, i int) int {
	if !w.complete {
		return int(w.lists.of(u)[i])
	}
	return skip(i, u)
}

func (w *wiring) joins(u, v int) bool {
	if w.complete {
		return true
	}
	if w.degree(v) < w.degree(u) {
		u, v = v, u
	}
	return slices.Contains(w.lists.of(u), int32(v))
}
