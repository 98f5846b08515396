// Package search looks for the graph sequence, within a promise, that does a broadcast algorithm the most harm.
package search

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rewire/rewire/sim"
)

// Problem is a run whose adversary is to be chosen.
type Problem struct {
	Config   sim.Config
	Interval int
	Budget   int // runs to try; 0 for as many as take a few seconds
	Jobs     int
}

// Outcome is the worst that was found.
type Outcome struct {
	Graphs [][]sim.Edge // by round; the last one holds from then on
	Result sim.Result
	Tried  int
}

const (
	// climbers is fixed, so that the outcome does not depend on the number of cores.
	climbers = 8
	// Without a budget, a search makes about this many node-rounds in all, and no more runs than the next.
	defaultWork, defaultRuns = 120_000_000, 160_000
)

// score orders runs from harmless to harmful.
type score struct {
	broken   bool
	rounds   int
	progress float64 // summed over nodes and rounds; the less, the nearer to something worse
}

func (s score) compare(other score) int {
	if s.broken != other.broken {
		return map[bool]int{true: 1, false: -1}[s.broken]
	}
	return cmp.Or(cmp.Compare(s.rounds, other.rounds), cmp.Compare(other.progress, s.progress))
}

func breaksAlgorithm(r sim.Result) bool {
	return r.Status == sim.Violation && !r.BrokenPromise || r.Status == sim.Error
}

// try runs the algorithm on the graphs that draw gives. It knows nothing of the algorithm but its view.
func (p Problem) try(ctx context.Context, draw func(round int, g *sim.Graph)) (sim.Result, score, error) {
	var s score
	var progress func(int) int
	config := p.Config
	config.Adversary = sim.NewPlugin("search", "", struct{}{}, func(*sim.Env, struct{}) (*sim.Topology, error) {
		return &sim.Topology{Interval: p.Interval, Rewire: func(round int, g *sim.Graph, _ sim.View) {
			for u := 0; progress != nil && u < config.N; u++ {
				s.progress += float64(progress(u))
			}
			draw(round, g)
		}}, nil
	})
	simulation, err := sim.New(config)
	if err != nil {
		return sim.Result{}, s, err
	}
	progress = simulation.Protocol().View.Progress
	result, err := simulation.Run(ctx)
	s.broken, s.rounds = breaksAlgorithm(result), result.Rounds
	if result.CompletedAt >= 0 {
		s.rounds = result.CompletedAt
	}
	if curve := result.Curves[0]; progress == nil { // the observer's own measure will do
		for i, value := range curve.Values {
			s.progress += value * float64(append(curve.Rounds, result.Rounds)[i+1]-curve.Rounds[i])
		}
	}
	return result, s, err
}

type climb struct {
	plan  plan
	score score
	runs  int
}

// climb keeps every change that does no less harm. Accepting ties lets it cross the plateaus of which these landscapes are made.
func (p Problem) climb(ctx context.Context, index int, overtaken func() bool) (climb, error) {
	r, n := sim.Rand(p.Config.Seed).Fork(-1-index), p.Config.N
	best, work := climb{plan: plan{randomPath(n, &r)}}, 0
	spent := func() bool {
		if p.Budget > 0 {
			return best.runs >= (p.Budget+climbers-1-index)/climbers
		}
		return best.runs >= defaultRuns/climbers || work >= defaultWork/climbers
	}
	for candidate := best.plan; !best.score.broken && !spent() && !overtaken(); candidate = best.plan.mutated(best.score.rounds, p.Interval, &r) {
		result, s, err := p.try(ctx, func(round int, g *sim.Graph) { candidate.draw(round, p.Interval, g) })
		if err != nil {
			return best, err
		}
		if best.runs, work = best.runs+1, work+n*result.Rounds*min(p.Interval, 4); best.runs == 1 || s.compare(best.score) >= 0 {
			best.plan, best.score = candidate, s
		}
	}
	return best, nil
}

// Run searches, and shrinks a violation if it finds one.
func (p Problem) Run(ctx context.Context) (Outcome, error) {
	climbs := make([]climb, climbers)
	broken := make([]atomic.Bool, climbers)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(p.Jobs)
	for i := range climbs {
		group.Go(func() (err error) {
			// Only an earlier climber's violation ends a climb, so that the winner is always the same.
			climbs[i], err = p.climb(groupCtx, i, func() bool {
				for earlier := range i {
					if broken[earlier].Load() {
						return true
					}
				}
				return false
			})
			broken[i].Store(climbs[i].score.broken)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	best := climbs[0]
	for _, c := range climbs {
		if outcome.Tried += c.runs; c.runs > 0 && c.score.compare(best.score) > 0 {
			best = c
		}
		if best.score.broken {
			break
		}
	}
	var err error
	outcome.Result, _, err = p.try(ctx, func(round int, g *sim.Graph) {
		best.plan.draw(round, p.Interval, g)
		outcome.Graphs = append(outcome.Graphs, sim.Sorted(g.Edges()))
	})
	if err != nil || len(outcome.Graphs) == 0 {
		outcome.Graphs = [][]sim.Edge{sim.Sorted(best.plan[0].edges)}
		return outcome, err
	}
	if best.score.broken {
		p.shrink(ctx, &outcome)
	}
	outcome.Graphs = withoutHeldEnd(outcome.Graphs)
	return outcome, ctx.Err()
}

func withoutHeldEnd(graphs [][]sim.Edge) [][]sim.Edge {
	for len(graphs) > 1 && slices.Equal(graphs[len(graphs)-1], graphs[len(graphs)-2]) {
		graphs = graphs[:len(graphs)-1]
	}
	return graphs
}
