package sim

import (
	"cmp"
	"slices"
)

// Edge joins two nodes, in both directions.
type Edge struct{ U, V int32 }

// Ordered returns the edge with its lesser node first.
func (e Edge) Ordered() Edge { return Edge{min(e.U, e.V), max(e.U, e.V)} }

// Compare orders edges by U, then V.
func (e Edge) Compare(other Edge) int {
	return cmp.Or(cmp.Compare(e.U, other.U), cmp.Compare(e.V, other.V))
}

// Sorted returns a graph's distinct edges in one fixed form and order.
func Sorted(edges []Edge) []Edge {
	ordered := make([]Edge, len(edges))
	for i, e := range edges {
		ordered[i] = e.Ordered()
	}
	slices.SortFunc(ordered, Edge.Compare)
	return slices.Compact(ordered)
}

// Graph is the edge list that an adversary edits. Repeated edges count once.
//
// The engine checks a spanning tree fastest when every edge joins a node U that
// is already in the tree to a new node V.
type Graph struct {
	edges   []Edge
	changed bool
}

// Clear removes every edge.
func (g *Graph) Clear() { g.edges, g.changed = g.edges[:0], true }

// Add joins u and v.
func (g *Graph) Add(u, v int) { g.AddEdges(Edge{int32(u), int32(v)}) }

// AddEdges adds the given edges.
func (g *Graph) AddEdges(edges ...Edge) { g.edges, g.changed = append(g.edges, edges...), true }

// AddPath joins each node of order to the next.
func (g *Graph) AddPath(order []int32) {
	if len(order) < 2 {
		return
	}
	old, previous, rest := len(g.edges), order[0], order[1:]
	g.edges, g.changed = slices.Grow(g.edges, len(rest))[:old+len(rest)], true
	path := g.edges[old:][:len(rest)]
	for i, u := range rest {
		path[i], previous = Edge{previous, u}, u
	}
}

// Edges returns the edges, which are valid until the next change.
func (g *Graph) Edges() []Edge { return g.edges }

// adjacency is a graph as neighbour lists. Building it costs time in proportion
// to the edges, however many nodes have none.
type adjacency struct {
	rows       []row
	linked     []int32 // the nodes that have a neighbour
	neighbours []int32
}

type row struct{ start, degree int32 }

func (a *adjacency) of(u int) []int32 {
	r := a.rows[u]
	return a.neighbours[r.start : r.start+r.degree]
}

func (a *adjacency) build(n int, edges []Edge) {
	if a.rows == nil {
		a.rows = make([]row, n)
	}
	rows := a.rows
	for _, u := range a.linked {
		rows[u] = row{}
	}
	a.linked = a.linked[:0]
	for _, e := range edges {
		for _, u := range [2]int32{e.U, e.V} {
			if rows[u].degree++; rows[u].degree == 1 {
				a.linked = append(a.linked, u)
			}
		}
	}
	var used int32
	for _, u := range a.linked {
		rows[u], used = row{start: used}, used+rows[u].degree
	}
	neighbours := slices.Grow(a.neighbours[:0], int(used))[:used]
	for _, e := range edges {
		u, v := &rows[e.U], &rows[e.V]
		neighbours[u.start+u.degree], neighbours[v.start+v.degree] = e.V, e.U
		u.degree++
		v.degree++
	}
	a.neighbours = neighbours
}
