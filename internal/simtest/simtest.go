// Package simtest has what the tests of several packages need.
package simtest

import (
	"math"
	"testing"

	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/sim"
)

// T is the part of testing.T that property tests also have.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Edit returns a plug-in with some of its parameters changed.
func Edit[P, B any](plugin sim.Plugin[B], edit func(*P)) sim.Plugin[B] {
	params := plugin.Params.(P)
	edit(&params)
	return plugin.With(params)
}

// Script returns an oblivious adversary that plays the edges that a function gives for each round.
func Script(interval int, edges func(round int) [][2]int) sim.Adversary {
	return sim.NewPlugin("script", "", struct{}{}, func(*sim.Env, struct{}) (*sim.Topology, error) {
		return &sim.Topology{Interval: interval, Skippable: true, Rewire: func(round int, g *sim.Graph, _ sim.View) {
			g.Clear()
			for _, e := range edges(round) {
				g.Add(e[0], e[1])
			}
		}}, nil
	})
}

// Trials runs a configuration with the seeds from 0 on, and summarises what measure makes of each run.
func Trials(t *testing.T, config sim.Config, count int, measure func(sim.Result) float64) stats.Summary {
	t.Helper()
	sample := make([]float64, count)
	for seed := range sample {
		config.Seed = uint64(seed)
		sample[seed] = measure(RunOK(t, config))
	}
	return stats.Summarise(sample)
}

// Rounds measures the rounds to complete.
func Rounds(r sim.Result) float64 { return float64(r.CompletedAt) }

// Metric measures a metric, which must have a value.
func Metric(name string) func(sim.Result) float64 {
	return func(r sim.Result) float64 {
		if value, ok := r.Metrics[name]; ok {
			return value
		}
		return math.NaN()
	}
}

// Near fails unless a mean is within four standard errors, and the given slack, of want.
func Near(t *testing.T, what string, got stats.Summary, want, slack float64) {
	t.Helper()
	if margin := 4*got.StandardError() + slack; !(math.Abs(got.Mean-want) <= margin) {
		t.Errorf("%s: mean %.5g, want %.5g ± %.2g", what, got.Mean, want, margin)
	}
}
