package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/figure"
	"github.com/rewire/rewire/internal/store"
)

// reference is a curve to draw beside the measurements.
type reference func(*Point) (name string, value float64)

func (r *Results) reference(text string) reference {
	if text == "theory" {
		return func(p *Point) (string, float64) { return p.Bound.Formula, p.bound() }
	}
	at := r.formula(text)
	return func(p *Point) (string, float64) { return text, at(p) }
}

// arrangeRest gives the keys that have no place yet to the series, or to panels if that makes too many.
func (r *Results) arrangeRest(s *store.Plot) {
	s.X = r.sweptKeys(cmp.Or(s.X, r.mainKey()))[0]
	rest := without(r.varying(), slices.Concat(s.Series, s.Panels, []string{s.X})...)
	for len(rest) > 0 && len(rest)+len(s.Series) > 1 && (s.Series != nil || len(r.groupBy(r.Points, rest)) > 7) {
		s.Panels, rest = append(s.Panels, rest[len(rest)-1]), rest[:len(rest)-1]
	}
	s.Series = slices.Concat(s.Series, rest)
}

// sweepChart shows a metric against a key.
func (r *Results) sweepChart(s store.Plot) figure.Chart {
	r.arrangeRest(&s)
	chart := figure.Chart{Title: r.chartTitle(), SharedY: true}
	if note := r.trialsNote(); note != "" {
		chart.Note = note + ", with 95% intervals."
	}
	xAxis, xOf := r.keyAxis(s.X)
	yAxis, scale := r.metricAxis(s.Y)
	if s.Log != "" {
		xAxis.Log, yAxis.Log = strings.Contains(s.Log, "x"), strings.Contains(s.Log, "y")
	}
	partial, absent := 0, 0
	seriesCount := len(r.groupBy(r.Points, s.Series))
	r.arrange(&chart, s.Panels, s.Series, func(panel *figure.Panel, style int, series group) {
		panel.X, panel.Y = xAxis, yAxis
		x := xOf
		if xAxis.Categories != nil { // side by side
			x = func(p *Point) float64 {
				return xOf(p) + 0.5*((float64(style)+0.5)/float64(min(seriesCount, maxSeries))-0.5)
			}
		}
		slices.SortStableFunc(series.points, func(a, b *Point) int { return cmp.Compare(x(a), x(b)) })
		measured := figure.Series{Name: series.title, Style: style}
		for _, p := range series.points {
			summary := p.Summaries[s.Y]
			if summary.Count == 0 {
				absent++
				continue
			}
			hollow := summary.Count < p.Runs
			if hollow {
				partial++
			}
			measured.Points = append(measured.Points, figure.Point{X: x(p), Y: summary.Mean * scale(p), Low: summary.Low * scale(p), High: summary.High * scale(p), Hollow: hollow})
		}
		panel.Series = append(panel.Series, measured)
		for _, bound := range s.Bounds {
			for _, line := range referenceSeries(r.reference(bound), series.points, x, scale, style) {
				panel.AddReference(line)
			}
		}
	})
	if partial > 0 {
		chart.Note += " A hollow mark leaves out runs that gave no value; summary.csv counts them."
	}
	if absent > 0 {
		chart.Note += fmt.Sprintf(" No run gave a value at %d of %d points.", absent, len(r.Points))
	}
	return chart
}

// referenceSeries returns a line for each formula among the points.
func referenceSeries(bound reference, points []*Point, x, scale func(*Point) float64, style int) (lines []figure.Series) {
	for _, p := range points {
		name, y := bound(p)
		if y *= scale(p); math.IsNaN(y) {
			continue
		}
		if len(lines) == 0 || lines[len(lines)-1].Name != name {
			lines = append(lines, figure.Series{Name: name, Kind: figure.Reference, Style: style})
		}
		line := &lines[len(lines)-1]
		line.Points = append(line.Points, figure.Point{X: x(p), Y: y, Low: y, High: y})
	}
	return lines
}

// metricAxis shows the time to complete on a timed trace as time, since its rounds are only bins.
func (r *Results) metricAxis(metric string) (axis figure.Axis, scale func(*Point) float64) {
	axis.Label, scale = cmp.Or(r.headline(metric), words(metric)), func(*Point) float64 { return 1 }
	if metric == "completed_at" {
		if axis.Label = "rounds"; r.Settings["adversary"] == "trace" {
			axis, scale = timeAxis(r.Points)
		}
		quantity, unit, _ := strings.Cut(axis.Label, " ")
		axis.Label = strings.TrimSpace(quantity + " to complete " + unit)
	}
	var means []float64
	for _, p := range r.Points {
		if summary := p.Summaries[metric]; summary.Count > 0 {
			means = append(means, summary.Mean*scale(p))
		}
	}
	axis.FromZero, axis.Log = true, spansWidely(means, 20)
	return axis, scale
}

func (r *Results) keyAxis(key string) (axis figure.Axis, x func(*Point) float64) {
	axis.Label = r.ShortKey(key)
	if !r.isNumeric(key) {
		places := map[string]float64{}
		for i, g := range r.groupBy(r.Points, []string{key}) {
			label := r.Value(g.points[0].Point, key).Label
			axis.Categories, places[label] = append(axis.Categories, label), float64(i)
		}
		return axis, func(p *Point) float64 { return places[r.Value(p.Point, key).Label] }
	}
	x = func(p *Point) float64 { return *r.Value(p.Point, key).Number }
	var values []float64
	unit := ""
	for _, p := range r.Points {
		values, unit = append(values, x(p)), cmp.Or(unit, r.Value(p.Point, key).Unit)
	}
	if unit != "" {
		axis.Label += " (" + unit + ")"
	}
	// A sweep that multiplies has its middle value well below the middle of its range.
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	axis.Log = spansWidely(values, 4) && (values[(len(values)-1)/2]+values[len(values)/2])/2 < 0.45*(values[0]+values[len(values)-1])
	return axis, x
}

func spansWidely(values []float64, factor float64) bool {
	return len(values) > 0 && slices.Min(values) > 0 && slices.Max(values) >= factor*slices.Min(values)
}
