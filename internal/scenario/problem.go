package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// place is where a value was written: a position in a file, or a flag.
type place struct {
	source       string
	line, column int
	isFlag       bool
}

func (p place) String() string {
	if p.line == 0 || p.isFlag {
		return p.source
	}
	return fmt.Sprintf("%s:%d:%d", p.source, p.line, p.column)
}

type problem struct {
	at        place
	key, text string
}

// problems is everything wrong with a scenario. It holds one problem for each
// key and place, however many sweep points share it.
type problems []problem

const maxProblems = 30

func (ps *problems) add(at place, key, format string, args ...any) {
	if len(*ps) < maxProblems && !slices.ContainsFunc(*ps, func(p problem) bool { return p.at == at && p.key == key }) {
		*ps = append(*ps, problem{at, key, fmt.Sprintf(format, args...)})
	}
}

func (ps problems) err() error {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.at.source, b.at.source), cmp.Compare(a.at.line, b.at.line), cmp.Compare(a.at.column, b.at.column))
	})
	return ps
}

func (ps problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = fmt.Sprintf("%v: %s", p.at, strings.TrimPrefix(p.key+": ", ": ")+p.text)
	}
	return strings.Join(lines, "\n")
}
