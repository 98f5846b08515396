package trace

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const absent = -1

// layout says which field holds what.
type layout struct {
	u, v, time, end, state int
	width                  int
	inRounds               bool
	guessed                bool // from the data alone
	// In the logs of the ONE simulator, only rows with this word are contacts.
	marker   string
	markerAt int
}

func newLayout(u, v, time, end int) layout {
	return layout{u: u, v: v, time: time, end: end, state: absent}
}

// roles writes the layout as a user would give it.
func (l layout) roles() []string {
	roles := slices.Repeat([]string{"_"}, max(l.u, l.v, l.time, l.end, l.state)+1)
	timeRole := "time"
	if l.inRounds {
		timeRole = "round"
	} else if l.end != absent {
		timeRole = "start"
	}
	for role, at := range map[string]int{"u": l.u, "v": l.v, timeRole: l.time, "end": l.end, "state": l.state} {
		if at != absent {
			roles[at] = role
		}
	}
	return roles
}

func (l layout) String() string { return "[" + strings.Join(l.roles(), ", ") + "]" }

func (l layout) describe(header []string) string {
	kind := "a timed edge list"
	switch {
	case l.time == absent:
		kind = "an edge list"
	case l.end != absent:
		kind = "intervals"
	case l.state != absent:
		kind = "up and down events"
	}
	text := fmt.Sprintf("%s with columns %v", kind, l)
	if header != nil {
		text += fmt.Sprintf(", under the header %q", strings.Join(header, ", "))
	}
	return text
}

var roleWords = []string{"time", "round", "start", "end", "u", "v", "state", "_"}

func (s *sheet) layout(options Options) (l layout, err error) {
	byName := options.Columns != nil && !slices.ContainsFunc(options.Columns, func(name string) bool { return s.named(name) == absent })
	if options.Columns != nil && !byName {
		l, err = layoutOfRoles(options.Columns, s.header)
	} else {
		l, err = s.infer(options, byName)
	}
	if l.width = max(l.u, l.v, l.time, l.end, l.state) + 1; l.state != absent {
		if at := slices.IndexFunc(s.body, func(r row) bool { return slices.Contains(r.cells, "CONN") }); at >= 0 {
			l.marker, l.markerAt = "CONN", slices.Index(s.body[at].cells, "CONN")
			l.width = max(l.width, l.markerAt+1)
		}
	}
	return l, err
}

func (s *sheet) named(name string) int {
	return slices.IndexFunc(s.header, func(cell string) bool { return strings.EqualFold(cell, name) })
}

func layoutOfRoles(roles, header []string) (layout, error) {
	at := func(role string) int { return slices.Index(roles, role) }
	l := layout{u: at("u"), v: at("v"), time: max(at("time"), at("start"), at("round")), end: at("end"), state: at("state"), inRounds: at("round") >= 0}
	for i, role := range roles {
		if !slices.Contains(roleWords, role) {
			return l, fmt.Errorf("columns: %q is not one of %s, and they are not all names in the header %q", role, strings.Join(roleWords, ", "), header)
		}
		if role != "_" && !slices.Contains([]int{l.u, l.v, l.time, l.end, l.state}, i) {
			return l, fmt.Errorf("columns: %s repeats another column's role", role)
		}
	}
	if l.u == absent || l.v == absent || at("start") >= 0 && l.end == absent || l.time == absent && max(l.end, l.state) >= 0 || min(l.end, l.state) >= 0 {
		return l, errors.New("columns needs u and v, and one of: time; start and end; time and state")
	}
	return l, nil
}

// infer finds the one reading that the header and the data leave, or lists the candidates.
func (s *sheet) infer(options Options, byName bool) (layout, error) {
	g := guesser{sheet: s}
	for at := range min(s.width(), 64) {
		if g.columns = append(g.columns, s.profile(at)); !byName {
			g.usable = append(g.usable, at)
		}
	}
	for i := 0; byName && i < len(options.Columns); i++ {
		if at := s.named(options.Columns[i]); at < len(g.columns) {
			g.usable = append(g.usable, at)
		}
	}
	if g.isMatrix() {
		return layout{}, errors.New("this looks like an adjacency matrix; give one edge a row, or set columns if it is not one")
	}
	g.static = options.Static || len(g.usable) < 3
	candidates := g.candidates()
	if byName && len(candidates) > 1 && len(g.usable) == 3 { // the documented order settles it
		candidates = []layout{newLayout(g.usable[1], g.usable[2], g.usable[0], absent)}
	}
	switch len(candidates) {
	case 0:
		return layout{}, fmt.Errorf("cannot find two columns of nodes and one of times in rows like %q (line %d); say what they hold with columns, such as [time, u, v] or [u, v]",
			strings.Join(s.body[0].cells, " "), s.body[0].line)
	case 1:
		return candidates[0], nil
	}
	return layout{}, fmt.Errorf("the columns can be read in more than one way; choose with columns, from %v", candidates[:min(len(candidates), 8)])
}
