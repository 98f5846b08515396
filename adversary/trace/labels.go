package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rewire/rewire/internal/table"
	"github.com/rewire/rewire/sim"
)

// labelSet numbers labels as they are first seen.
type labelSet struct {
	labels []string
	index  map[string]int32
	small  []int32 // index+1 of each small whole number, which spares most rows a map look-up
}

const maxSmallLabel = 1 << 24

func (s *labelSet) add(label []byte) (int32, error) {
	number, isSmall := smallNumber(label)
	if isSmall && number < len(s.small) && s.small[number] > 0 {
		return s.small[number] - 1, nil
	}
	if u, ok := s.index[string(label)]; ok {
		return u, nil
	}
	if plain := plainLabel(string(label)); !isSmall && plain != string(label) {
		u, err := s.add([]byte(plain))
		s.remember(string(label), u)
		return u, err
	}
	switch {
	case len(label) == 0:
		return 0, errors.New("a node is missing")
	case len(s.small) > 0 && (table.IsMissing(string(label)) || table.IsError(label)):
		return 0, fmt.Errorf("%q stands where a node's number should be", label)
	case !utf8.Valid(label):
		return 0, fmt.Errorf("the node %q is not UTF-8 text; save the file as UTF-8", label)
	case len(s.labels) == sim.MaxNodes:
		return 0, fmt.Errorf("the file is above the limit of %d nodes", sim.MaxNodes)
	}
	u := int32(len(s.labels))
	if isSmall {
		s.small = append(s.small, make([]int32, max(0, number+1-len(s.small)))...)
		s.small[number], s.labels = u+1, append(s.labels, strconv.Itoa(number))
		return u, nil
	}
	s.labels = append(s.labels, string(label))
	s.remember(s.labels[u], u)
	return u, nil
}

func (s *labelSet) remember(spelling string, u int32) {
	if s.index == nil {
		s.index = map[string]int32{}
	}
	s.index[spelling] = u
}

var (
	floatSpelling  = regexp.MustCompile(`^\d+(\.\d*([eE][-+]?\d+)?|[eE][-+]\d+)$`)
	guardedFormula = regexp.MustCompile(`^'[-=+@]`)
)

// plainLabel undoes what programs do to a label in saving it: 1e+05 for 100000, an apostrophe before a formula, split accents.
func plainLabel(label string) string {
	if floatSpelling.MatchString(label) {
		if x, _ := strconv.ParseFloat(label, 64); x == math.Floor(x) && x < 1e15 {
			return strconv.Itoa(int(x))
		}
	}
	if guardedFormula.MatchString(label) {
		return label[1:]
	}
	return norm.NFC.String(label)
}

// doubt points at a label that may be a slip: a word among numbers, or one of two that look alike.
func (s *labelSet) doubt() string {
	var words []string
	for _, label := range s.labels {
		if _, err := strconv.Atoi(label); err != nil {
			words = append(words, label)
		}
	}
	if len(words) > 0 && 4*len(words) < len(s.labels) {
		return fmt.Sprintf("%q is taken for a node, although most nodes are numbers", words[0])
	}
	seen := map[string]string{}
	for _, label := range words {
		shape := strings.ToLower(strings.TrimRight(norm.NFKC.String(label), ".,"))
		if other, ok := seen[shape]; ok {
			return fmt.Sprintf("%q and %q are taken for different nodes", other, label)
		}
		seen[shape] = label
	}
	return ""
}

// smallNumber reads 12, and also the 12.0 that data frames make of it.
func smallNumber(label []byte) (number int, ok bool) {
	if end := len(label) - 2; end > 0 && string(label[end:]) == ".0" {
		label = label[:end]
	}
	if len(label) == 0 || len(label) > 8 || label[0] == '0' && len(label) > 1 {
		return 0, false
	}
	for _, c := range label {
		if c < '0' || c > '9' {
			return 0, false
		}
		number = number*10 + int(c-'0')
	}
	return number, number < maxSmallLabel
}

// sorted returns the labels in order, numeric if all are integers, and each old index's new one.
func (s *labelSet) sorted() (labels []string, renumbered []int32) {
	numbers, order := make([]int, len(s.labels)), make([]int32, len(s.labels))
	allNumbers := true
	for u, label := range s.labels {
		var err error
		numbers[u], err = strconv.Atoi(label)
		order[u], allNumbers = int32(u), allNumbers && err == nil
	}
	slices.SortFunc(order, func(u, v int32) int {
		if allNumbers && numbers[u] != numbers[v] {
			return cmp.Compare(numbers[u], numbers[v])
		}
		return cmp.Compare(s.labels[u], s.labels[v])
	})
	labels, renumbered = make([]string, len(order)), make([]int32, len(order))
	for now, was := range order {
		labels[now], renumbered[was] = s.labels[was], int32(now)
	}
	return labels, renumbered
}
