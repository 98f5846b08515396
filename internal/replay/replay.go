// Package replay shows one run: as a transcript, as its graphs, or as a page.
package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/number"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Writer is a tracer that writes what it sees.
type Writer interface {
	sim.Tracer
	Close(sim.Result) error
}

// Within passes on only what happens from round first to round last.
func Within(first, last int, inner sim.Tracer) sim.Tracer { return window{first, last, inner} }

type window struct {
	first, last int
	inner       sim.Tracer
}

func (w window) holds(round int) bool { return round >= w.first && round <= w.last }

func (w window) Fault(change sim.Change) {
	if w.holds(change.Round) {
		w.inner.Fault(change)
	}
}

func (w window) Graph(round int, edges []sim.Edge, complete bool) {
	if w.holds(round) {
		w.inner.Graph(round, edges, complete)
	}
}

func (w window) Sent(round, from, to int, message any) {
	if w.holds(round) {
		w.inner.Sent(round, from, to, message)
	}
}

func (w window) Delivered(round, from, to int, message any) {
	if w.holds(round) {
		w.inner.Delivered(round, from, to, message)
	}
}

// Settled also passes on the state from which the first round starts.
func (w window) Settled(rounds int) {
	if w.holds(rounds-1) || rounds == w.first {
		w.inner.Settled(rounds)
	}
}

// Differences lists where a run made again departs from its record.
func Differences(recorded, again store.Run) (differences []string) {
	row := func(run store.Run) map[string]string {
		cells := map[string]string{
			"seed": fmt.Sprint(run.Seed), "status": string(run.Status), "rounds": fmt.Sprint(run.Rounds),
			"messages": fmt.Sprint(run.Messages), "deliveries": fmt.Sprint(run.Deliveries), "bits": fmt.Sprint(run.Bits), "completed_at": "",
		}
		if run.CompletedAt != nil {
			cells["completed_at"] = fmt.Sprint(*run.CompletedAt)
		}
		for name, value := range run.Metrics {
			cells[name] = number.Format(value)
		}
		return cells
	}
	was, now := row(recorded), row(again)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if was[name] != now[name] {
			differences = append(differences, fmt.Sprintf("%s was %q and is now %q", name, was[name], now[name]))
		}
	}
	return differences
}

// labelsOf names the nodes of a run.
func labelsOf(config sim.Config) func(u int) string {
	return func(u int) string {
		if config.Labels != nil {
			return config.Labels[u]
		}
		return fmt.Sprint(u)
	}
}

func outcome(result sim.Result) string {
	return strings.TrimSuffix(fmt.Sprintf("%s after %d rounds: %s", result.Status, result.Rounds, result.Detail), ": ")
}
