package adversary

import (
	"math"

	"github.com/rewire/rewire/adversary/trace"
	"github.com/rewire/rewire/sim"
)

// StaticParams are the parameters of [Static].
type StaticParams struct {
	File    *sim.File `yaml:"file" help:"an edge list, GraphML, GML or DOT, in place of a shape; a trace gives the union of its contacts"`
	Columns []string  `yaml:"columns" help:"what that file's fields hold (u, v, _), or their names in the header" default:"worked out, or asked for"`
	Graph   string    `yaml:"graph" help:"the shape; the last three are drawn anew for each trial" choices:"complete path ring star grid tree hypercube gnp regular scale-free"`
	P       *float64  `yaml:"p" help:"the chance of each edge" min:"0" max:"1" when:"graph=gnp" default:"2 ln(n)/n"`
	Degree  int       `yaml:"degree" help:"the neighbours of every node" min:"1" max:"1000" when:"graph=regular"`
	Links   int       `yaml:"links" help:"the edges that each new node brings" min:"1" max:"1000" when:"graph=scale-free"`
}

// Static never changes the graph. It promises connectivity if the graph has it.
var Static = sim.NewPlugin("static", "one graph for the whole run", StaticParams{Graph: "complete", Degree: 4, Links: 2}, newStatic)

func newStatic(env *sim.Env, p StaticParams) (*sim.Topology, error) {
	switch {
	case p.File != nil && p.Graph != "complete":
		return nil, sim.Invalid("graph", "give a graph or a file, not both")
	case p.File == nil && p.Columns != nil:
		return nil, sim.Invalid("columns", "applies only to a file")
	case p.File == nil && p.Graph == "complete":
		return &sim.Topology{Complete: true}, nil
	}
	if shape := shapes[p.Graph]; shape != nil {
		if p.Graph == "hypercube" && env.N*sim.Width(env.N)/2 > sim.MaxEdges {
			return nil, tooManyEdges("graph")
		}
		return fixed(sim.Forever, func(g *sim.Graph) { shape(g, env.N) }), nil
	}
	draw := p.draw
	if p.File != nil {
		draw = p.load
	}
	edges, err := draw(env)
	if err != nil {
		return nil, err
	}
	interval := sim.Forever
	if sim.NewPartition(env.N, edges).Parts > 1 {
		interval = 0
		env.Warn("the graph is not connected")
	}
	return fixed(interval, func(g *sim.Graph) { g.AddEdges(edges...) }), nil
}

func (p StaticParams) read() (*trace.Trace, error) {
	return readFile(p.File, trace.Options{Columns: p.Columns, Static: true})
}

// Labels implements [sim.Labeller].
func (p StaticParams) Labels() ([]string, error) {
	if p.File == nil {
		return nil, nil
	}
	return labelsOf(p.read())
}

func (p StaticParams) load(env *sim.Env) ([]sim.Edge, error) {
	recording, err := p.read()
	if err != nil {
		return nil, err
	}
	nodes, err := open(env, p.File, recording, true)
	edges := make([]sim.Edge, len(recording.Contacts))
	for i := 0; err == nil && i < len(edges); i++ {
		edges[i] = sim.Edge{U: nodes[recording.Contacts[i].U], V: nodes[recording.Contacts[i].V]}
	}
	return edges, err
}

func tooManyEdges(key string) error {
	return sim.Invalid(key, "a round would have more than the limit of %d edges", sim.MaxEdges)
}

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
	"star": func(g *sim.Graph, n int) { addStar(g, 0, 0, n) },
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
