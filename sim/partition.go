package sim

import "slices"

// Partition is the connected components of a growing graph.
type Partition struct {
	Parts int
	above []int32 // a node's parent, or a root's negated size
}

// NewPartition returns the components of a graph on n nodes.
func NewPartition(n int, edges []Edge) *Partition {
	p := &Partition{}
	p.reset(n)
	for _, e := range edges {
		p.Join(e)
	}
	return p
}

func (p *Partition) reset(n int) {
	p.Parts, p.above = n, slices.Grow(p.above[:0], n)[:n]
	for u := range p.above {
		p.above[u] = -1
	}
}

// Join adds an edge, and reports whether it joined two components.
func (p *Partition) Join(e Edge) bool {
	u, v := p.root(e.U), p.root(e.V)
	if u == v {
		return false
	}
	if p.above[u] > p.above[v] {
		u, v = v, u
	}
	p.above[u], p.above[v] = p.above[u]+p.above[v], u
	p.Parts--
	return true
}

func (p *Partition) root(u int32) int32 {
	for p.above[u] >= 0 {
		u = p.above[u]
	}
	return u
}
