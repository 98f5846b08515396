package adversary

import "github.com/rewire/rewire/sim"

// Spooling has diameter 3 in every round, yet a flood from node 0 takes n-1
// rounds: nodes cross from one star to another, one a round, as they are informed.
var Spooling = sim.NewPlugin("spooling", "two stars joined at their centres; diameter 3, yet flooding from node 0 takes n-1 rounds",
	Promise{Interval: 1}, func(env *sim.Env, p Promise) (*sim.Topology, error) {
		topology := Backbones(p.Interval, func(epoch int, g *sim.Graph, _ sim.View) {
			left := epoch % (env.N - 1)
			addStar(g, left, 0, left+2)
			addStar(g, left+1, left+2, env.N)
		})
		topology.Skippable = true
		return topology, nil
	})

// DynamicStar is the graph on which Avin, Koucký and Lotker showed that a random
// walk can take exponential time. The last node is never the centre.
var DynamicStar = sim.NewPlugin("dynamic-star", "a star whose centre moves on every round, and is never the last node",
	Promise{Interval: 1}, func(env *sim.Env, p Promise) (*sim.Topology, error) {
		topology := Backbones(p.Interval, func(epoch int, g *sim.Graph, _ sim.View) { addStar(g, epoch%(env.N-1), 0, env.N) })
		topology.Skippable = true
		return topology, nil
	})

// Isolate hangs every node on the best one that is not in the lead. A message
// that is handed on, and not copied, then never gets further than the runner-up.
var Isolate = sim.NewPlugin("isolate", "adaptive: keeps the most advanced nodes as leaves on a runner-up",
	Promise{Interval: 1}, func(env *sim.Env, p Promise) (*sim.Topology, error) {
		topology := Backbones(p.Interval, func(_ int, g *sim.Graph, view sim.View) {
			leader, lead := 0, view.Progress(0)
			centre, second := -1, 0
			for u := 1; u < env.N; u++ {
				switch progress := view.Progress(u); {
				case progress > lead:
					centre, second, leader, lead = leader, lead, u, progress
				case progress < lead && (centre < 0 || progress > second):
					centre, second = u, progress
				}
			}
			addStar(g, max(centre, 0), 0, env.N)
		})
		topology.Power = sim.WeaklyAdaptive
		return topology, nil
	})

// addStar joins the centre to every other node from first to below end.
func addStar(g *sim.Graph, centre, first, end int) {
	for u := first; u < end; u++ {
		if u != centre {
			g.Add(centre, u)
		}
	}
}
