package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/figure"
	"github.com/rewire/rewire/internal/store"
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

// mainKey is the natural horizontal axis: n, or else the last number swept, or else the key with most values.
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
	return slices.MaxFunc(keys, func(a, b string) int {
		return len(r.groupBy(r.Points, []string{a})) - len(r.groupBy(r.Points, []string{b}))
	})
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

// sweptKeys returns the paths of keys that have been validated.
func (r *Results) sweptKeys(names ...string) (keys []string) {
	for _, name := range names {
		key, _ := expect.SweptKey(r.Manifest, name)
		keys = append(keys, key)
	}
	return keys
}

// plots returns the scenario's figures or, if it picks none, the usual ones.
func (r *Results) plots() []store.Plot {
	if r.Plots != nil {
		return r.Plots
	}
	plots := []store.Plot{{Y: "progress"}}
	if slices.ContainsFunc(r.Points, (*Point).hasGauges) {
		plots = append(plots, store.Plot{Y: "timeline"})
	}
	if len(r.varying()) == 0 {
		return plots
	}
	if slices.ContainsFunc(r.Points, func(p *Point) bool { return p.Summaries["completed_at"].Count > 0 }) {
		plots = append(plots, store.Plot{Name: "rounds", Y: "completed_at", Bounds: []string{"theory"}})
	}
	plots = append(plots, store.Plot{Y: "messages"})
	for _, metric := range r.Metrics {
		if r.headline(metric.Name) != "" || r.showsCoverage(metric.Name) {
			plots = append(plots, store.Plot{Y: metric.Name})
		}
	}
	return plots
}

// showsCoverage picks an algorithm's first metric, which says how far it came, where runs did not finish.
func (r *Results) showsCoverage(metric string) bool {
	return r.Count(sim.Incomplete) > 0 && metric == r.Metrics[0].Name
}

// Chart returns a figure that has been validated.
func (r *Results) Chart(plot store.Plot) (chart figure.Chart) {
	part := r.only(plot.Where)
	plot.Series, plot.Panels = r.sweptKeys(plot.Series...), r.sweptKeys(plot.Panels...)
	switch plot.Y {
	case "progress":
		chart = part.progressChart(plot)
	case "timeline":
		chart = part.timelineChart()
	default:
		chart = part.sweepChart(plot)
	}
	if chart.Title = cmp.Or(plot.Title, chart.Title); plot.Title == "none" {
		chart.Title, chart.Note = "", ""
	}
	for i := range chart.Panels {
		panel := &chart.Panels[i]
		panel.X.Label, panel.Y.Label = cmp.Or(plot.XLabel, panel.X.Label), cmp.Or(plot.YLabel, panel.Y.Label)
	}
	chart.Width, _ = expect.Width(plot.Width)
	return chart
}
