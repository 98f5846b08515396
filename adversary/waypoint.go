package adversary

import (
	"math"

	"github.com/rewire/rewire/sim"
)

// WaypointParams are the parameters of [Waypoint]. Lengths are shares of the square's side.
type WaypointParams struct {
	Radius *float64 `yaml:"radius" help:"the range of a radio, in a square of side 1" min:"1e-6" max:"2" default:"sqrt(ln(n)/(πn))"`
	Speed  float64  `yaml:"speed" help:"the distance that a node moves in a round" min:"1e-9" max:"1"`
	Pause  int      `yaml:"pause" help:"the rounds that it rests at each waypoint" min:"0"`
}

// Waypoint is the random waypoint model, started in its steady state so that early rounds are like later ones.
var Waypoint = sim.NewPlugin("waypoint", "radios that walk between random points of a square; promises nothing",
	WaypointParams{Speed: 0.01}, newWaypoint)

type point struct{ x, y float64 }

// The conversions here and below forbid fused multiply-adds, which differ between processors.
func (a point) squaredDistance(b point) float64 {
	return float64((a.x-b.x)*(a.x-b.x)) + float64((a.y-b.y)*(a.y-b.y))
}

func (a point) towards(b point, share float64) point {
	return point{a.x + float64(share*(b.x-a.x)), a.y + float64(share*(b.y-a.y))}
}

func randomPoint(r *sim.Rand) point { return point{r.Float64(), r.Float64()} }

type walker struct {
	at, goal point
	resting  int
}

// steadyWalker draws a leg and its rest in proportion to how long they last, and a moment within them.
func (p WaypointParams) steadyWalker(r *sim.Rand) walker {
	for {
		from, goal := randomPoint(r), randomPoint(r)
		walking := math.Sqrt(from.squaredDistance(goal)) / p.Speed
		switch moment := r.Float64() * (math.Sqrt2/p.Speed + float64(p.Pause)); {
		case moment < walking:
			return walker{at: from.towards(goal, moment/walking), goal: goal}
		case moment < walking+float64(p.Pause):
			return walker{at: goal, goal: randomPoint(r), resting: int(moment-walking) + 1}
		}
	}
}

func (w *walker) move(p WaypointParams, r *sim.Rand) {
	switch left := math.Sqrt(w.at.squaredDistance(w.goal)); {
	case w.resting > 0:
		w.resting--
	case left <= p.Speed:
		*w = walker{at: w.goal, goal: randomPoint(r), resting: p.Pause}
	default:
		w.at = w.at.towards(w.goal, p.Speed/left)
	}
}

func newWaypoint(env *sim.Env, p WaypointParams) (*sim.Topology, error) {
	radius := math.Sqrt(math.Log(float64(env.N)) / (math.Pi * float64(env.N)))
	if p.Radius != nil {
		radius = *p.Radius
	}
	// Walkers crowd the middle, which gives about half as many edges again as a uniform spread.
	if min(1, 1.5*math.Pi*radius*radius)*pairCount(env.N) > sim.MaxEdges {
		return nil, tooManyEdges("radius")
	}
	walkers := make([]walker, env.N)
	for u := range walkers {
		walkers[u] = p.steadyWalker(&env.Rand)
	}
	cells := newCells(env.N, radius)
	return &sim.Topology{Rewire: func(_ int, g *sim.Graph, _ sim.View) {
		g.Clear()
		cells.link(walkers, g)
		for u := range walkers {
			walkers[u].move(p, &env.Rand)
		}
	}}, nil
}

// cells is a grid at least as coarse as the radius, so that neighbours lie in adjacent cells.
type cells struct {
	side   int
	radius float64
	ends   []int32 // of each cell's nodes in sorted, after an empty first cell
	sorted []placed
}

type placed struct {
	point
	node int32
}

func newCells(n int, radius float64) *cells {
	side := max(1, int(min(1/radius, math.Sqrt(float64(n)))))
	return &cells{side: side, radius: radius, ends: make([]int32, side*side+2), sorted: make([]placed, n)}
}

func (c *cells) of(at point) (column, row int) {
	return min(int(at.x*float64(c.side)), c.side-1), min(int(at.y*float64(c.side)), c.side-1)
}

func (c *cells) link(walkers []walker, g *sim.Graph) {
	clear(c.ends)
	for _, w := range walkers {
		column, row := c.of(w.at)
		c.ends[row*c.side+column+2]++
	}
	for i := 1; i < len(c.ends); i++ {
		c.ends[i] += c.ends[i-1]
	}
	for u, w := range walkers {
		column, row := c.of(w.at)
		end := &c.ends[row*c.side+column+1]
		c.sorted[*end] = placed{w.at, int32(u)}
		*end++
	}
	for i, a := range c.sorted {
		// Each pair is met once: from the earlier node of a row, or from the row below.
		column, row := c.of(a.point)
		left, right := row*c.side+max(column-1, 0), row*c.side+min(column+2, c.side)
		c.linkTo(a, c.sorted[i+1:c.ends[right]], g)
		if row+1 < c.side {
			c.linkTo(a, c.sorted[c.ends[left+c.side]:c.ends[right+c.side]], g)
		}
	}
}

func (c *cells) linkTo(a placed, others []placed, g *sim.Graph) {
	for _, b := range others {
		if a.squaredDistance(b.point) <= c.radius*c.radius {
			g.AddEdges(sim.Edge{U: a.node, V: b.node})
		}
	}
}
