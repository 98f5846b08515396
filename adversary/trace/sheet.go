package trace

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/rewire/rewire/internal/table"
)

// sheet is the start of a file, split into its header and its data.
type sheet struct {
	header []string // nil if there is none
	body   []row
	clocks []int // where a date was joined to its time of day
	konect bool
}

// Names that headers give to each role, matched against a name in lower case with only letters and digits left.
var roleNames = map[string]*regexp.Regexp{
	"round": regexp.MustCompile(`^round$`),
	"time":  regexp.MustCompile(`^(t|ts|when|step|timestep|epoch|(unix|date)?time(stamp)?(s|sec|seconds|utc)?|date|day)$`),
	"start": regexp.MustCompile(`^((t|time)?(start|begin)(time|date)?|onset|tfirst)$`),
	"end":   regexp.MustCompile(`^((t|time)?(end|stop)(time|date)?|terminus|tlast)$`),
	"u":     regexp.MustCompile(`^(u|i|a|(source|src|from|sender|origin)\w*|(node|id|user|person|vertex|v|n)(id)?(1|a|i))$`),
	"v":     regexp.MustCompile(`^(v|j|b|(target|dst|dest|receiver|recipient|tonode)\w*|to(id)?|(node|id|user|person|vertex|v|n)(id)?(2|b|j))$`),
	"state": regexp.MustCompile(`^(state|status|event|action)$`),
}

var (
	punctuation  = regexp.MustCompile(`[^\pL\d]`)
	commentWords = regexp.MustCompile(`[\s,;|]+`)
	konectHeader = regexp.MustCompile(`^(sym|asym|bip)\s`)
)

func hasRole(name, role string) bool {
	return roleNames[role].MatchString(punctuation.ReplaceAllString(strings.ToLower(name), ""))
}

func namesPair(cells []string) bool {
	has := func(role string) bool {
		return slices.ContainsFunc(cells, func(name string) bool { return hasRole(name, role) })
	}
	return has("u") && has("v")
}

func isTime(cell string) bool {
	_, err := table.Number(cell)
	return err == nil || table.IsDate(cell) || table.IsLocalDate(cell)
}

func newSheet(sample []row, comments []string, options Options) (*sheet, error) {
	s := &sheet{body: sample, konect: len(comments) > 0 && konectHeader.MatchString(comments[0])}
	if s.konect && strings.HasPrefix(comments[0], "bip") {
		return nil, errors.New("this KONECT network is bipartite, so its two columns number different nodes; give them distinct labels")
	}
	if at := findHeader(sample, options); at >= 0 {
		s.header, s.body = sample[at].cells, sample[at+1:]
	}
	if len(s.body) == 0 {
		return nil, errors.New("the file has a header and no edges")
	}
	for i, cells := 0, s.body[0].cells; i+1 < len(cells); i++ {
		if (table.IsDate(cells[i]) || table.IsLocalDate(cells[i])) && table.IsClock(cells[i+1]) {
			join := func(date, clock string) string { return date + " " + clock }
			if len(s.header) == len(cells) {
				s.header = joinClocks(s.header, []int{i}, func(date, _ string) string { return date })
			}
			for r := range s.body {
				s.body[r].cells = joinClocks(s.body[r].cells, []int{i}, join)
			}
			s.clocks, cells = append(s.clocks, i), s.body[0].cells
		}
	}
	if s.header == nil && len(comments) > 0 { // as in SNAP's "# FromNodeId ToNodeId"
		if names := commentWords.Split(comments[len(comments)-1], -1); len(names) == len(s.body[0].cells) && namesPair(names) {
			s.header = names
		}
	}
	return s, nil
}

// findHeader passes over titles to a row that names the nodes' columns, or that has words where the data has numbers.
func findHeader(sample []row, options Options) int {
	top := sample[:min(len(sample), 12)]
	for i, r := range top {
		if slices.ContainsFunc(r.cells, isTime) {
			continue
		}
		given := len(options.Columns) > 0 && !slices.ContainsFunc(options.Columns, func(name string) bool { return !slices.Contains(r.cells, name) })
		if given || namesPair(r.cells) && !recurs(r.cells, sample[i+1:]) {
			return i
		}
	}
	last := sample[len(sample)-1].cells
	at := -1
	for i, r := range top[:len(top)-1] {
		words := !slices.ContainsFunc(r.cells, isTime) && slices.ContainsFunc(last[:min(len(last), max(len(r.cells), 3))], isTime)
		if !words || recurs(r.cells, sample[i+1:]) {
			continue
		}
		if at = i; len(r.cells) > 1 && slices.ContainsFunc(sample[i+1].cells, isTime) {
			break
		}
	}
	return at
}

// recurs reports whether a row's words come up again below, as nodes do and column names do not.
func recurs(cells []string, below []row) bool {
	return slices.ContainsFunc(below, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && slices.Contains(cells, cell) })
	}) || len(cells) == 2 && strings.EqualFold(cells[0]+cells[1], "ab")
}

// column is what the sample shows of one column.
type column struct {
	values             map[string]bool
	times              []float64 // if nearly every cell is one
	dates, states      bool
	fractional, rising bool
}

// epochFrom is where a number is far more likely to be seconds since 1970 than anything else.
const epochFrom = 1e8

func (c column) isEpoch() bool {
	return c.dates || len(c.times) > 0 && slices.Min(c.times) >= epochFrom
}

func (s *sheet) width() int {
	widths := make([]int, len(s.body))
	for i, r := range s.body {
		widths[i] = len(r.cells)
	}
	slices.Sort(widths)
	return widths[len(widths)*3/4]
}

// profile allows for a few bad cells, so that they are reported at their lines and do not change the reading.
func (s *sheet) profile(at int) column {
	c, cells := column{values: map[string]bool{}}, 0
	for _, r := range s.body {
		if at >= len(r.cells) {
			continue
		}
		cell := r.cells[at]
		cells++
		c.values[strings.TrimSuffix(cell, ".0")] = true
		c.states = c.states || strings.EqualFold(cell, "up")
		if x, err := table.Number(cell); err == nil {
			c.times, c.fractional = append(c.times, x), c.fractional || x != float64(int64(x))
		} else if isTime(cell) {
			micros, _ := table.Time([]byte(cell), 0) // one that is not ISO-style is reported when its row is read
			c.times, c.dates = append(c.times, float64(micros)/table.Second), true
		}
	}
	if 3*len(c.times) < 2*cells {
		c.times, c.dates = nil, false
	}
	c.states = c.states && len(c.values) <= 4 && c.times == nil
	c.rising = len(c.times) > 1 && slices.IsSorted(c.times) && len(c.values) > 1
	return c
}
