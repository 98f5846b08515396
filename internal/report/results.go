// Package report derives tables, figures and pages from a results folder, and from nothing else.
package report

import (
	"math"
	"slices"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/stats"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Results is a folder's runs, gathered by sweep point.
type Results struct {
	*store.Manifest
	MetricNames []string
	Points      []*Point
	Failures    []Failure // the first few of each point
	Unexpected  int       // runs that broke, and that no expectation allows for
	Verdicts    []Verdict
	Fits        []Fit
	Figures     []Figure
}

// Point is the runs of one sweep point.
type Point struct {
	store.Point
	Runs     int
	ByStatus map[sim.Status]int
	// Samples holds each metric's values, by trial: see [sampleOf].
	Samples   map[string][]float64
	Summaries map[string]stats.Summary
	Curves    []Curve
}

// Curve is one quantity by round, over a point's runs.
type Curve struct {
	Name   string
	Steps  []stats.Step
	Stride int
}

// Failure is a run that ended in a violation or an error.
type Failure struct {
	Run      string
	Point    *Point
	Status   sim.Status
	Detail   string
	Expected bool
}

const failuresKeptPerPoint = 3

// valueOf returns a run's value of any metric, or NaN.
func valueOf(run *store.Run, metric string) float64 {
	switch metric {
	case "rounds":
		return float64(run.Rounds)
	case "completed_at":
		if run.CompletedAt != nil {
			return float64(*run.CompletedAt)
		}
	case "messages":
		return float64(run.Messages)
	case "deliveries":
		return float64(run.Deliveries)
	case "bits":
		return float64(run.Bits)
	}
	if value, ok := run.Metrics[metric]; ok {
		return value
	}
	return math.NaN()
}

// sampleOf decides whether a run counts toward a metric's statistics. Broken
// runs never do. One that was cut off counts for coverage and cost, but its
// rounds are the limit's and not the algorithm's.
func sampleOf(run *store.Run, metric string) (value float64, counts bool) {
	value = valueOf(run, metric)
	return value, !math.IsNaN(value) && (run.Status == sim.OK || run.Status == sim.Incomplete && metric != "rounds")
}

// Read gathers a folder's runs. If visit is not nil, it sees each in plan order.
func Read(folder *store.Folder, visit func(point store.Point, trial int, run *store.Run) error) (*Results, error) {
	results := &Results{Manifest: folder.Manifest, MetricNames: expect.Metrics(folder.Manifest)}
	judge, err := newJudge(folder.Manifest)
	if err != nil {
		return nil, err
	}
	for _, planned := range folder.Points {
		point := &Point{Point: planned, ByStatus: map[sim.Status]int{}, Samples: map[string][]float64{}, Summaries: map[string]stats.Summary{}}
		var curves curveSet
		for trial := range planned.Trials {
			if !folder.Has(planned, trial) {
				continue
			}
			run, err := folder.Read(planned, trial)
			if err == nil && visit != nil {
				err = visit(planned, trial, &run)
			}
			if err != nil {
				return nil, err
			}
			results.add(point, trial, &run, judge.see(planned, &run))
			curves.add(&run)
		}
		for _, metric := range results.MetricNames {
			point.Summaries[metric] = stats.Summarise(slices.Clone(point.Samples[metric]))
		}
		for i, name := range curves.names {
			steps, stride := stats.Band(curves.byName[i], curves.end)
			point.Curves = append(point.Curves, Curve{name, steps, stride})
		}
		results.Points = append(results.Points, point)
	}
	if results.Shard.Count == 0 { // a part cannot be judged
		results.Verdicts, results.Fits = results.verdicts(judge), results.fits()
	}
	return results, nil
}

// Failed reports whether anything went otherwise than the scenario expects.
func (r *Results) Failed() bool {
	return r.Unexpected > 0 || slices.ContainsFunc(r.Verdicts, Verdict.Fails)
}

func (r *Results) selected(filter []string) []*Point {
	return slices.DeleteFunc(slices.Clone(r.Points), func(p *Point) bool { return !r.Matches(p.Point, filter) })
}

// only returns the results of the points that a filter matches.
func (r *Results) only(filter []string) *Results {
	part := *r
	part.Points = r.selected(filter)
	return &part
}

func (r *Results) add(point *Point, trial int, run *store.Run, expected bool) {
	point.Runs++
	if point.ByStatus[run.Status]++; isBroken(run.Status) {
		if !expected {
			r.Unexpected++
		}
		if point.ByStatus[run.Status] <= failuresKeptPerPoint || !expected && r.Unexpected <= failuresKeptPerPoint {
			r.Failures = append(r.Failures, Failure{point.RunID(trial), point, run.Status, run.Detail, expected})
		}
	}
	for _, metric := range r.MetricNames {
		if value, counts := sampleOf(run, metric); counts {
			point.Samples[metric] = append(point.Samples[metric], value)
		}
	}
}

func isBroken(status sim.Status) bool { return status == sim.Violation || status == sim.Error }

type curveSet struct {
	names  []string
	byName [][]sim.Curve
	end    int
}

func (s *curveSet) add(run *store.Run) {
	if isBroken(run.Status) {
		return
	}
	s.end = max(s.end, run.Rounds)
	for i, curve := range run.Curves {
		if i == len(s.names) {
			s.names, s.byName = append(s.names, curve.Name), append(s.byName, nil)
		}
		s.byName[i] = append(s.byName[i], curve)
	}
}

// Count returns the number of runs with a status.
func (r *Results) Count(status sim.Status) (count int) {
	for _, point := range r.Points {
		count += point.ByStatus[status]
	}
	return count
}

// rateBound returns the upper bound on the rate of a rare event, at a point that saw none.
func (p *Point) rateBound(metric store.Metric) float64 {
	events, exposure := p.Summaries[metric.Name], p.Summaries[metric.Exposure]
	if events.Max != 0 || exposure.Count == 0 || exposure.Mean == 0 {
		return math.NaN()
	}
	return stats.RateBound(exposure.Mean * float64(exposure.Count))
}
