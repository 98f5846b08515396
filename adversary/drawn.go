package adversary

import (
	"iter"
	"math"
	"slices"

	"github.com/rewire/rewire/sim"
)

// draw returns a random static graph.
func (p StaticParams) draw(env *sim.Env) ([]sim.Edge, error) {
	n, r := env.N, &env.Rand
	switch p.Graph {
	case "gnp":
		chance := min(1, 2*math.Log(float64(n))/float64(n))
		if p.P != nil {
			chance = *p.P
		}
		if chance*pairCount(n) > sim.MaxEdges {
			return nil, tooManyEdges("p")
		}
		return slices.Collect(randomPairs(n, chance, r)), nil
	case "regular":
		if n*p.Degree > 2*sim.MaxEdges {
			return nil, tooManyEdges("degree")
		}
		if 2*p.Degree > n || n*p.Degree%2 == 1 {
			return nil, sim.Invalid("degree", "must be at most n/2, and n times the degree must be even")
		}
		return regular(n, p.Degree, r), nil
	}
	if n*p.Links > sim.MaxEdges {
		return nil, tooManyEdges("links")
	}
	return scaleFree(n, p.Links, r), nil
}

func pairCount(n int) float64 { return float64(n) * float64(n-1) / 2 }

// randomPairs yields each pair U > V with the given chance, in order, at a cost
// in proportion to n and the pairs yielded.
func randomPairs(n int, chance float64, r *sim.Rand) iter.Seq[sim.Edge] {
	return func(yield func(sim.Edge) bool) {
		for u, v := 1, -1; ; {
			for v += 1 + r.Failures(chance); v >= u && u < n; u++ {
				v -= u
			}
			if u == n || !yield(sim.Edge{U: int32(u), V: int32(v)}) {
				return
			}
		}
	}
}

// regular pairs free half-edges at random and starts over when stuck, after
// Steger and Wormald. For small degrees that is uniform as n grows.
func regular(n, degree int, r *sim.Rand) []sim.Edge {
	const patience = 1000
	for {
		free, neighbours := slices.Repeat(inOrder(n), degree), make([][]int32, n)
		edges, block := make([]sim.Edge, 0, len(free)/2), make([]int32, len(free))
		for u := range neighbours {
			neighbours[u] = block[u*degree:][:0]
		}
		for refusals := 0; len(free) > 0 && refusals < patience; refusals++ {
			i := r.IntN(len(free))
			j := r.Other(len(free), i)
			if u, v := free[i], free[j]; u != v && !slices.Contains(neighbours[u], v) {
				edges, neighbours[u], neighbours[v] = append(edges, sim.Edge{U: u, V: v}), append(neighbours[u], v), append(neighbours[v], u)
				free[max(i, j)] = free[len(free)-1]
				free[min(i, j)] = free[len(free)-2]
				free, refusals = free[:len(free)-2], 0
			}
		}
		if len(free) == 0 {
			return edges
		}
	}
}

// scaleFree is Barabási and Albert's preferential attachment, grown from a clique.
func scaleFree(n, links int, r *sim.Rand) (edges []sim.Edge) {
	for u := int32(1); int(u) < n; u++ {
		for old := len(edges); len(edges) < old+min(links, int(u)); {
			v := int32(len(edges) - old)
			if int(u) > links { // an end of a random edge is a node drawn by its degree
				end := r.IntN(2 * old)
				v = [2]int32{edges[end/2].U, edges[end/2].V}[end%2]
			}
			if e := (sim.Edge{U: v, V: u}); !slices.Contains(edges[old:], e) {
				edges = append(edges, e)
			}
		}
	}
	return edges
}
