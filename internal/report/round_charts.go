package report

import (
	"fmt"
	"slices"

	"github.com/rewire/rewire/internal/figure"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// timeAxis counts in seconds, or a larger unit, where all the points' rounds have a length.
func timeAxis(points []*Point) (axis figure.Axis, scale func(*Point) float64) {
	longest := 0.0
	for _, p := range points {
		if p.RoundSeconds == 0 {
			return figure.Axis{Label: "rounds"}, func(*Point) float64 { return 1 }
		}
		for _, curve := range p.Curves {
			if len(curve.Steps) > 0 {
				longest = max(longest, float64(curve.Steps[len(curve.Steps)-1].Rounds)*p.RoundSeconds)
			}
		}
	}
	unit, seconds := "s", 1.0
	for i, length := range []float64{60, 3600, 86400} {
		if longest > 10*length {
			unit, seconds = []string{"min", "h", "days"}[i], length
		}
	}
	return figure.Axis{Label: "time (" + unit + ")"}, func(p *Point) float64 { return p.RoundSeconds / seconds }
}

// steps draws each value as holding until the stride in which the next one arises.
func steps(name string, style int, curve Curve, scale float64) figure.Series {
	series := figure.Series{Name: name, Kind: figure.Curve, Style: style}
	for i, step := range curve.Steps {
		point := figure.Point{X: float64(step.Rounds) * scale, Y: step.Mean, Low: step.P05, High: step.P95}
		series.Points = append(series.Points, point)
		if i+1 < len(curve.Steps) && curve.Steps[i+1].Rounds-curve.Stride > step.Rounds {
			point.X = float64(curve.Steps[i+1].Rounds-curve.Stride) * scale
			series.Points = append(series.Points, point)
		}
	}
	return series
}

func (r *Results) bandChart() figure.Chart {
	chart := figure.Chart{Title: r.chartTitle()}
	if note := r.trialsNote(); note != "" {
		chart.Note = note + "; bands run from the 5th to the 95th percentile."
	}
	if broken := r.Count(sim.Violation) + r.Count(sim.Error); broken > 0 {
		chart.Note += fmt.Sprintf(" Left out: %d runs that ended in a violation or an error.", broken)
	}
	return chart
}

// progressChart shows progress by round.
func (r *Results) progressChart(plot store.Plot) figure.Chart {
	chart := r.bandChart()
	chart.SharedY = true
	axis, scale := timeAxis(r.Points)
	series := plot.Series
	if key := r.mainKey(); series == nil && slices.Contains(r.varying(), key) && !slices.Contains(plot.Panels, key) {
		series = []string{key}
	}
	r.arrange(&chart, append(plot.Panels, without(r.varying(), slices.Concat(series, plot.Panels)...)...), series,
		func(panel *figure.Panel, style int, series group) {
			panel.X, panel.Y = axis, figure.Axis{Label: "progress", FromZero: true}
			if point := series.points[0]; len(point.Curves) > 0 {
				panel.Series = append(panel.Series, steps(series.title, style, point.Curves[0], scale(point)))
			}
		})
	return chart
}

// timelineChart shows an algorithm's other curves, in a panel for each point that has any.
func (r *Results) timelineChart() figure.Chart {
	chart := r.bandChart()
	gauged := *r
	gauged.Points = slices.DeleteFunc(slices.Clone(r.Points), func(p *Point) bool { return !p.hasGauges() })
	axis, scale := timeAxis(gauged.Points)
	gauged.arrange(&chart, r.varying(), nil, func(panel *figure.Panel, _ int, series group) {
		point := series.points[0]
		panel.X, panel.Y = axis, figure.Axis{Label: point.GaugeAxis.Label, FromZero: true, Log: point.GaugeAxis.Log}
		for i, curve := range point.Curves[1:] {
			panel.Series = append(panel.Series, steps(words(curve.Name), i, curve, scale(point)))
		}
	})
	return chart
}

func (p *Point) hasGauges() bool { return len(p.Curves) > 1 }
