package adversary

import "github.com/rewire/rewire/sim"

// EdgeMarkovParams are the parameters of [EdgeMarkov].
type EdgeMarkovParams struct {
	Birth *float64 `yaml:"birth" help:"the chance that an absent edge appears in a round" min:"1e-15" max:"1" default:"1/n"`
	Death float64  `yaml:"death" help:"the chance that a present edge vanishes" min:"0" max:"1"`
}

// EdgeMarkov runs a two-state Markov chain on every pair, from its stationary density birth/(birth+death).
var EdgeMarkov = sim.NewPlugin("edge-markov", "every edge is born and dies at random, by itself; promises nothing",
	EdgeMarkovParams{Death: 0.5}, newEdgeMarkov)

func newEdgeMarkov(env *sim.Env, p EdgeMarkovParams) (*sim.Topology, error) {
	birth := 1 / float64(env.N)
	if p.Birth != nil {
		birth = *p.Birth
	}
	density := birth / (birth + p.Death)
	if max(density, birth)*pairCount(env.N) > sim.MaxEdges {
		return nil, tooManyEdges("birth")
	}
	var edges, next []sim.Edge // in order
	return &sim.Topology{Rewire: func(round int, g *sim.Graph, _ sim.View) {
		chance, old := birth, edges
		if next = next[:0]; round == 0 {
			chance = density
		}
		age := func() {
			if !env.Rand.Chance(p.Death) {
				next = append(next, old[0])
			}
			old = old[1:]
		}
		for born := range randomPairs(env.N, chance, &env.Rand) {
			for len(old) > 0 && old[0].Compare(born) < 0 {
				age()
			}
			if len(old) == 0 || old[0] != born {
				next = append(next, born)
			}
		}
		for len(old) > 0 {
			age()
		}
		edges, next = next, edges
		g.Clear()
		g.AddEdges(edges...)
	}}, nil
}
