package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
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

// Suggest returns a clause that names the nearest of the known words, or else lists them.
func Suggest(word string, known []string) string {
	best, least := "", min(3, (len(word)+1)/3)+1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(candidate)))) {
			distance = 1 // two letters swapped
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0:
		return "there are none to choose from"
	case len(known) > 40:
		return "choose from " + strings.Join(known[:10], ", ") + ", ..."
	}
	return "choose from " + strings.Join(known, ", ")
}
