package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/rewire/rewire/internal/figure"
	"github.com/rewire/rewire/sim"
)

// A figure with more than this says nothing, and takes long to draw.
const (
	maxPanels = 12
	maxSeries = 30
)

// group is the points that agree on some keys.
type group struct {
	title  string
	points []*Point
}

func (r *Results) groupBy(points []*Point, keys []string) (groups []group) {
	places := map[string]int{}
	for _, point := range points {
		title := r.Title(point.Point, keys)
		if _, seen := places[title]; !seen {
			places[title], groups = len(groups), append(groups, group{title: title})
		}
		groups[places[title]].points = append(groups[places[title]].points, point)
	}
	return groups
}

// varying returns the swept keys that take more than one value.
func (r *Results) varying() []string {
	return slices.DeleteFunc(slices.Clone(r.Swept), func(key string) bool { return len(r.groupBy(r.Points, []string{key})) < 2 })
}

func (r *Results) isNumeric(key string) bool {
	unit := r.Value(r.Points[0].Point, key).Unit
	return !slices.ContainsFunc(r.Points, func(p *Point) bool {
		v := r.Value(p.Point, key)
		return v.Number == nil || v.Unit != unit && *v.Number != 0 && *r.Value(r.Points[0].Point, key).Number != 0
	})
}

// mainKey is the natural horizontal axis: n, or else the last number swept, or else the first key.
func (r *Results) mainKey() string {
	keys := r.varying()
	if len(keys) == 0 || slices.Contains(keys, "n") {
		return "n"
	}
	for _, key := range slices.Backward(keys) {
		if r.isNumeric(key) {
			return key
		}
	}
	return keys[0]
}

func without(keys []string, others ...string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(others, key) })
}

// arrange makes a panel for each combination of panelKeys, and in it a series for each of seriesKeys.
func (r *Results) arrange(chart *figure.Chart, panelKeys, seriesKeys []string, add func(panel *figure.Panel, style int, series group)) {
	styles := map[string]int{}
	all := r.groupBy(r.Points, seriesKeys)
	for i := range min(len(all), maxSeries) { // evenly spread, where there are too many
		styles[all[i*len(all)/min(len(all), maxSeries)].title] = i
	}
	panels := r.groupBy(r.Points, panelKeys)
	for _, points := range panels[:min(len(panels), maxPanels)] {
		panel := figure.Panel{Title: points.title}
		for _, series := range r.groupBy(points.points, seriesKeys) {
			if style, shown := styles[series.title]; shown {
				add(&panel, style, series)
			}
		}
		chart.Panels = append(chart.Panels, panel)
	}
	if len(all) > maxSeries || len(panels) > maxPanels {
		chart.Note += fmt.Sprintf(" Only %d of %d series and %d of %d panels are shown.", len(styles), len(all), len(chart.Panels), len(panels))
	}
}

// chartTitle names the scenario, and what all its points share.
func (r *Results) chartTitle() string {
	title, algorithm, adversary := r.Name, r.Settings["algorithm"], r.Settings["adversary"]
	if algorithm != "" && algorithm != r.Name {
		title += ": " + algorithm
	}
	if graph := r.Settings["adversary.graph"]; graph != "" && r.Settings["adversary.file"] == "" {
		adversary = graph + " graph"
	}
	if adversary != "" {
		title += ", " + adversary
	}
	if n := r.Settings["n"]; n != "" {
		title += ", n = " + n
	}
	return title
}

func (r *Results) trialsNote() string {
	least := slices.MinFunc(r.Points, func(a, b *Point) int { return cmp.Compare(a.Runs, b.Runs) }).Runs
	most := slices.MaxFunc(r.Points, func(a, b *Point) int { return cmp.Compare(a.Runs, b.Runs) }).Runs
	switch {
	case most == 1:
		return ""
	case least == most:
		return fmt.Sprintf("Means of %d trials", most)
	}
	return fmt.Sprintf("Means of %d to %d trials", least, most)
}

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
func (r *Results) progressChart() figure.Chart {
	chart := r.bandChart()
	chart.SharedY = true
	axis, scale := timeAxis(r.Points)
	seriesKey := r.mainKey()
	r.arrange(&chart, without(r.varying(), seriesKey), without([]string{seriesKey}, without([]string{"n"}, r.varying()...)...),
		func(panel *figure.Panel, style int, series group) {
			panel.X, panel.Y = axis, figure.Axis{Label: "progress", FromZero: true}
			if point := series.points[0]; len(point.Curves) > 0 {
				panel.Series = append(panel.Series, steps(series.title, style, point.Curves[0], scale(point)))
			}
		})
	return chart
}

// timelineChart shows an algorithm's other curves, in a panel for each point that has any.
func (r *Results) timelineChart() (chart figure.Chart, ok bool) {
	chart = r.bandChart()
	gauged := *r
	gauged.Points = slices.DeleteFunc(slices.Clone(r.Points), func(p *Point) bool { return len(p.Curves) < 2 })
	axis, scale := timeAxis(gauged.Points)
	gauged.arrange(&chart, r.varying(), nil, func(panel *figure.Panel, _ int, series group) {
		point := series.points[0]
		panel.X, panel.Y = axis, figure.Axis{Label: point.GaugeAxis.Label, FromZero: true, Log: point.GaugeAxis.Log}
		for i, curve := range point.Curves[1:] {
			panel.Series = append(panel.Series, steps(words(curve.Name), i, curve, scale(point)))
		}
	})
	return chart, len(gauged.Points) > 0
}

// sweepChart is a metric against a key.
type sweepChart struct {
	metric, label  string
	x              string
	series, panels []string
	logX, logY     *bool // nil for whichever suits the data
	bounds         []reference
}

// reference is a curve to draw beside the measurements.
type reference func(*Point) (name string, value float64)

func theoryBound(p *Point) (string, float64) { return p.Bound.Formula, p.bound() }

// arrangeRest gives the keys that have no place yet to the series, or to panels if that makes too many.
func (r *Results) arrangeRest(s *sweepChart) {
	s.x = cmp.Or(s.x, r.mainKey())
	rest := without(r.varying(), slices.Concat(s.series, s.panels, []string{s.x})...)
	for len(rest) > 0 && len(rest)+len(s.series) > 1 && len(r.groupBy(r.Points, slices.Concat(s.series, rest))) > 7 {
		s.panels, rest = append(s.panels, rest[len(rest)-1]), rest[:len(rest)-1]
	}
	s.series = slices.Concat(s.series, rest)
}

func (r *Results) sweepChart(s sweepChart) figure.Chart {
	r.arrangeRest(&s)
	chart := figure.Chart{Title: r.chartTitle(), SharedY: true}
	if note := r.trialsNote(); note != "" {
		chart.Note = note + ", with 95% intervals."
	}
	xAxis, xOf := r.keyAxis(s.x)
	var means []float64
	for _, p := range r.Points {
		if summary := p.Summaries[s.metric]; summary.Count > 0 {
			means = append(means, summary.Mean)
		}
	}
	yAxis := figure.Axis{Label: cmp.Or(s.label, s.metric), FromZero: true, Log: spansWidely(means, 20)}
	if s.logX != nil {
		xAxis.Log = *s.logX
	}
	if s.logY != nil {
		yAxis.Log = *s.logY
	}
	partial, absent := 0, 0
	seriesCount := len(r.groupBy(r.Points, s.series))
	r.arrange(&chart, s.panels, s.series, func(panel *figure.Panel, style int, series group) {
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
			switch summary := p.Summaries[s.metric]; {
			case summary.Count == 0:
				absent++
			default:
				hollow := summary.Count < p.Runs
				if hollow {
					partial++
				}
				measured.Points = append(measured.Points, figure.Point{X: x(p), Y: summary.Mean, Low: summary.Low, High: summary.High, Hollow: hollow})
			}
		}
		panel.Series = append(panel.Series, measured)
		for _, bound := range s.bounds {
			panel.Series = append(panel.Series, referenceSeries(bound, series.points, x, style)...)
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
func referenceSeries(bound reference, points []*Point, x func(*Point) float64, style int) (lines []figure.Series) {
	for _, p := range points {
		name, y := bound(p)
		if math.IsNaN(y) {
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

// namedChart is a figure and the name of its file, without an extension.
type namedChart struct {
	name string
	figure.Chart
}

// defaultCharts are the figures of a scenario that picks none.
func (r *Results) defaultCharts() []namedChart {
	charts := []namedChart{{"progress", r.progressChart()}}
	if timeline, ok := r.timelineChart(); ok {
		charts = append(charts, namedChart{"timeline", timeline})
	}
	if len(r.varying()) == 0 {
		return charts
	}
	if slices.ContainsFunc(r.Points, func(p *Point) bool { return p.Summaries["completed_at"].Count > 0 }) {
		charts = append(charts, namedChart{"rounds", r.sweepChart(sweepChart{metric: "completed_at", label: "rounds to complete", bounds: []reference{theoryBound}})})
	}
	charts = append(charts, namedChart{"messages", r.sweepChart(sweepChart{metric: "messages"})})
	for _, metric := range r.Metrics {
		if metric.Headline != "" && r.allHave(metric.Name) {
			charts = append(charts, namedChart{metric.Name, r.sweepChart(sweepChart{metric: metric.Name, label: metric.Headline})})
		}
	}
	return charts
}
