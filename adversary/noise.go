package adversary

import (
	"slices"

	"github.com/rewire/rewire/sim"
)

// Noise is the key that any adversary takes, for smoothed analysis.
type Noise struct {
	Changes int `yaml:"noise" help:"random pairs whose edge is flipped, for one round, where that keeps the promise" min:"0" max:"1e7"`
}

// Over returns an adversary whose every graph is perturbed. An edge is removed
// only where the promise provably survives: always without one, if the round
// stays connected under interval 1, and never under a longer interval.
func (noise Noise) Over(inner sim.Adversary) sim.Adversary {
	if noise.Changes == 0 {
		return inner
	}
	return sim.NewPlugin(inner.Name, inner.Help, inner.Params, func(env *sim.Env, params any) (*sim.Topology, error) {
		stream := env.Rand.Fork(-1)
		topology, err := inner.With(params).Build(env)
		if err != nil {
			return nil, err
		}
		if topology.Complete {
			return nil, sim.Invalid("noise", "the complete graph has no edge to add, and as a static graph none to lose")
		}
		var clean sim.Graph
		f := flipper{n: env.N, interval: topology.Interval, involved: make([]bool, env.N), present: map[sim.Edge]bool{}}
		rewire := topology.Rewire
		topology.Rewire = func(round int, g *sim.Graph, view sim.View) {
			rewire(round, &clean, view)
			g.Clear()
			g.AddEdges(f.flip(clean.Edges(), noise.Changes, stream.Fork(round))...)
		}
		return topology, nil
	})
}

type flipper struct {
	n, interval    int
	involved       []bool
	present        map[sim.Edge]bool // of each chosen pair
	chosen, result []sim.Edge
}

func (f *flipper) flip(edges []sim.Edge, changes int, r sim.Rand) []sim.Edge {
	clear(f.present)
	clear(f.involved)
	for f.chosen = f.chosen[:0]; len(f.chosen) < min(changes, int(pairCount(f.n))); {
		u := r.IntN(f.n)
		pair := sim.Edge{U: int32(u), V: int32(r.Other(f.n, u))}.Ordered()
		if _, repeated := f.present[pair]; !repeated {
			f.present[pair], f.involved[pair.U], f.chosen = false, true, append(f.chosen, pair)
		}
	}
	// The chosen edges go aside, and come back unless they can be spared.
	f.result = slices.DeleteFunc(append(f.result[:0], edges...), func(e sim.Edge) (chosen bool) {
		if e = e.Ordered(); f.interval <= 1 && uint(e.U) < uint(f.n) && f.involved[e.U] {
			if _, chosen = f.present[e]; chosen {
				f.present[e] = true
			}
		}
		return chosen
	})
	for _, pair := range f.chosen {
		if !f.present[pair] {
			f.result = append(f.result, pair)
		}
	}
	if f.interval != 1 {
		return f.result
	}
	parts := sim.NewPartition(f.n, f.result)
	for _, pair := range f.chosen {
		if f.present[pair] && parts.Join(pair) {
			f.result = append(f.result, pair)
		}
	}
	return f.result
}
