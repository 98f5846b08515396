package adversary

import (
	"math"

	"github.com/rewire/rewire/sim"
)

// StaticParams are the parameters of [Static].
type StaticParams struct {
	Graph string `yaml:"graph" help:"the shape" choices:"complete path ring star grid tree hypercube"`
}

// Static never changes the graph.
var Static = sim.NewPlugin("static", "one graph for the whole run",
	StaticParams{Graph: "complete"}, func(env *sim.Env, p StaticParams) (*sim.Topology, error) {
		if p.Graph == "complete" {
			return &sim.Topology{Complete: true}, nil
		}
		return fixed(sim.Forever, func(g *sim.Graph) { shapes[p.Graph](g, env.N) }), nil
	})

// fixed returns a topology whose graph is drawn once.
func fixed(interval int, draw func(*sim.Graph)) *sim.Topology {
	drawn := false
	return &sim.Topology{Interval: interval, Skippable: true, Rewire: func(_ int, g *sim.Graph, _ sim.View) {
		if !drawn {
			draw(g)
			drawn = true
		}
	}}
}

// Each shape is connected for any n: a grid's last row may be short, and a
// hypercube lacks the corners from n on.
var shapes = map[string]func(g *sim.Graph, n int){
	"path": func(g *sim.Graph, n int) { g.AddPath(inOrder(n)) },
	"ring": func(g *sim.Graph, n int) { g.AddPath(append(inOrder(n), 0)) },
	"star": func(g *sim.Graph, n int) {
		for u := 1; u < n; u++ {
			g.Add(0, u)
		}
	},
	"tree": func(g *sim.Graph, n int) {
		for u := 1; u < n; u++ {
			g.Add((u-1)/2, u)
		}
	},
	"grid": func(g *sim.Graph, n int) {
		width := int(math.Ceil(math.Sqrt(float64(n))))
		for u := 1; u < n; u++ {
			if u%width > 0 {
				g.Add(u-1, u)
			}
			if u >= width {
				g.Add(u-width, u)
			}
		}
	},
	"hypercube": func(g *sim.Graph, n int) {
		for u := 1; u < n; u++ {
			for bit := 1; bit <= u; bit *= 2 {
				if u&bit != 0 {
					g.Add(u-bit, u)
				}
			}
		}
	},
}
