package trace

import (
	"slices"
	"strings"
)

// guesser weighs the readings of a sheet's columns.
type guesser struct {
	*sheet
	columns []column
	usable  []int
	static  bool
}

func (g guesser) withRole(role string) []int {
	return slices.DeleteFunc(slices.Clone(g.usable), func(at int) bool { return at >= len(g.header) || !hasRole(g.header[at], role) })
}

func (g guesser) isMatrix() bool {
	binary := 0
	for _, c := range g.columns {
		if len(c.values) <= 2 && c.values["0"] {
			binary++
		}
	}
	return len(g.columns) > 2 && binary >= len(g.columns)-1 && len(g.body) >= len(g.columns)-1 && len(g.body) <= g.width()
}

// candidates returns the readings that deserve belief. Two columns of nodes
// share values. Failing that, a sorted column is likely the time.
func (g guesser) candidates() []layout {
	if g.konect && len(g.columns) >= 2 { // u v weight time
		if g.static || len(g.columns) < 4 {
			return []layout{newLayout(0, 1, absent, absent)}
		}
		return []layout{newLayout(0, 1, 3, absent)}
	}
	if at := slices.IndexFunc(g.body, func(r row) bool { return len(r.cells) >= 5 && r.cells[1] == "CONN" }); at >= 0 {
		return []layout{{time: 0, u: 2, v: 3, state: 4, end: absent}}
	}
	if us, vs := g.withRole("u"), g.withRole("v"); len(us) == 1 && len(vs) == 1 {
		return g.withTimes(us[0], vs[0])
	}
	var overlapping, sorted, others []layout
	for i, u := range g.usable {
		for _, v := range g.usable[i+1:] {
			if !g.couldBePair(u, v) {
				continue
			}
			for _, l := range g.withTimes(u, v) {
				switch l.guessed = len(g.usable) > 2; {
				case g.overlap(u, v) > 0.02:
					overlapping = append(overlapping, l)
				case l.time != absent && g.columns[l.time].rising:
					sorted = append(sorted, l)
				default:
					others = append(others, l)
				}
			}
		}
	}
	// Nodes are seldom in contact with themselves, and the two ends of an interval are not nodes.
	overlapping = preferring(overlapping, func(l layout) bool { return 5*g.loops(l.u, l.v) <= len(g.body) })
	overlapping = preferring(overlapping, func(l layout) bool {
		return l.end != absent || !slices.ContainsFunc(overlapping, func(other layout) bool { return other.time == l.u && other.end == l.v })
	})
	switch {
	case len(overlapping) == 0:
		return append(sorted, others...)
	case len(overlapping) == 1 && (overlapping[0].time == absent || overlapping[0].end != absent || g.columns[overlapping[0].time].rising || g.columns[overlapping[0].time].isEpoch()):
		return overlapping
	}
	return append(overlapping, sorted...)
}

func (g guesser) couldBePair(u, v int) bool {
	a, b := g.columns[u], g.columns[v]
	if len(g.usable) == 2 {
		return len(g.withRole("time")) == 0
	}
	if a.dates || b.dates || a.fractional || b.fractional || a.states || b.states || (a.times == nil) != (b.times == nil) || a.isEpoch() != b.isEpoch() {
		return false
	}
	return g.loops(u, v) <= 1+len(g.body)/5 && len(a.values)+len(b.values) > min(2, len(g.body))
}

func (g guesser) loops(u, v int) (count int) {
	for _, r := range g.body {
		if max(u, v) < len(r.cells) && r.cells[u] == r.cells[v] {
			count++
		}
	}
	return count
}

// preferring keeps the readings that are good, if any is.
func preferring(readings []layout, good func(layout) bool) []layout {
	if kept := slices.DeleteFunc(slices.Clone(readings), func(l layout) bool { return !good(l) }); len(kept) > 0 {
		return kept
	}
	return readings
}

func (g guesser) overlap(u, v int) float64 {
	shared := 0
	for value := range g.columns[u].values {
		if g.columns[v].values[value] {
			shared++
		}
	}
	a, b := len(g.columns[u].values), len(g.columns[v].values)
	// A column of a few small weights shares its values with the nodes only by accident.
	if min(a, b)*10 < max(a, b) {
		return 0
	}
	return float64(shared) / float64(a+b-shared)
}

// withTimes returns the readings that have u and v as their nodes.
func (g guesser) withTimes(u, v int) (readings []layout) {
	if g.static {
		return []layout{newLayout(u, v, absent, absent)}
	}
	if starts, ends := g.withRole("start"), g.withRole("end"); len(starts) == 1 && len(ends) == 1 {
		return []layout{newLayout(u, v, starts[0], ends[0])}
	}
	state := slices.IndexFunc(g.columns, func(c column) bool { return c.states })
	times, named := slices.Concat(g.withRole("round"), g.withRole("time")), true
	if len(times) == 0 {
		times, named = slices.DeleteFunc(slices.Clone(g.usable), func(at int) bool {
			c := g.columns[at]
			return c.times == nil || len(c.values) == 1 && len(g.usable) > 3 || at < len(g.header) && strings.EqualFold(g.header[at], "weight")
		}), false
	}
	times = slices.DeleteFunc(times, func(at int) bool { return at == u || at == v })
	switch epochs := slices.DeleteFunc(slices.Clone(times), func(at int) bool { return !g.columns[at].isEpoch() }); {
	case named && len(times) == 2 && g.columns[times[0]].dates != g.columns[times[1]].dates: // one time, written twice
		times = slices.DeleteFunc(times, func(at int) bool { return g.columns[at].dates })
	case !named && len(epochs) > 0:
		times = epochs
	}
	if len(times) == 0 && len(g.withRole("u")) == 1 {
		return []layout{newLayout(u, v, absent, absent)}
	}
	for i := 0; i < len(times); i++ {
		l := newLayout(u, v, times[i], absent)
		l.state, l.inRounds, l.guessed = state, slices.Contains(g.withRole("round"), times[i]), !named
		if !named && state == absent && i+1 < len(times) && g.areInterval(times[i], times[i+1]) {
			i++
			l.end = times[i]
		}
		readings = append(readings, l)
	}
	return readings
}

// areInterval reports whether two columns run over the same times, the second nearly never before the first.
func (g guesser) areInterval(start, end int) bool {
	a, b := g.columns[start].times, g.columns[end].times
	backwards := 0
	for i := range min(len(a), len(b)) {
		if b[i] < a[i] {
			backwards++
		}
	}
	return end == start+1 && backwards <= len(a)/100 && (slices.Min(b) <= slices.Max(a) || len(a) < 10 && g.columns[start].isEpoch())
}
