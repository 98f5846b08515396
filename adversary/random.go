package adversary

import "github.com/rewire/rewire/sim"

// RandomParams are the parameters of [RandomPath] and [RandomTree].
type RandomParams struct {
	Interval   int `yaml:"interval" help:"the promise T: a new backbone every T rounds, overlapping the last" min:"1" max:"1e12"`
	ExtraEdges int `yaml:"extra_edges" help:"random pairs joined for one round, on top of the backbone" min:"0" max:"5e7"`
}

// RandomPath draws paths, uniformly among all labelled ones.
var RandomPath = sim.NewPlugin("random-path", "a fresh random path through all the nodes",
	RandomParams{Interval: 1}, func(env *sim.Env, p RandomParams) (*sim.Topology, error) {
		order := make([]int32, env.N)
		return p.topology(env, func(r *sim.Rand, g *sim.Graph) {
			r.Perm(order)
			g.AddPath(order)
		}), nil
	})

// RandomTree draws trees, uniformly among all labelled ones.
var RandomTree = sim.NewPlugin("random-tree", "a fresh random spanning tree",
	RandomParams{Interval: 1}, func(env *sim.Env, p RandomParams) (*sim.Topology, error) {
		order := make([]int32, env.N)
		return p.topology(env, func(r *sim.Rand, g *sim.Graph) {
			// Aldous's construction, which lists the edges in the order that the engine checks fastest.
			r.Perm(order)
			for i := 1; i < len(order); i++ {
				g.Add(int(order[min(r.IntN(len(order)), i-1)]), int(order[i]))
			}
		}), nil
	})

// topology keys every draw by its epoch or round, so that idle rounds can be skipped.
func (p RandomParams) topology(env *sim.Env, draw func(*sim.Rand, *sim.Graph)) *sim.Topology {
	epochs, extras := env.Rand.Fork(0), env.Rand.Fork(1)
	var r sim.Rand
	topology := Backbones(p.Interval, func(epoch int, g *sim.Graph, _ sim.View) {
		r = epochs.Fork(epoch)
		draw(&r, g)
	})
	topology.Skippable = true
	if p.ExtraEdges == 0 {
		return topology
	}
	var backbone sim.Graph
	rewireBackbone := topology.Rewire
	topology.Rewire = func(round int, g *sim.Graph, view sim.View) {
		rewireBackbone(round, &backbone, view)
		g.Clear()
		g.AddEdges(backbone.Edges()...)
		r = extras.Fork(round)
		for range p.ExtraEdges {
			u := r.IntN(env.N)
			g.Add(u, r.Other(env.N, u))
		}
	}
	return topology
}
