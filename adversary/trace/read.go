package trace

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rewire/rewire/internal/table"
)

// Read reads CSV with the header round,u,v. A row with a round alone marks a round that may have no edge.
func Read(file io.Reader) (*Trace, error) {
	rows, err := table.NewReader(file)
	if err != nil {
		return nil, err
	}
	if !rows.Next() || !strings.EqualFold(strings.Join(rows.Strings(), ","), "round,u,v") {
		return nil, cmp.Or(rows.Err(), errors.New("the first row must be the header round,u,v"))
	}
	var trace Trace
	var labels labelSet
	for rows.Next() {
		round, err := strconv.Atoi(string(rows.Fields[0]))
		if err != nil || round < 0 || round >= math.MaxInt32 {
			return nil, rows.Errorf("%q is not a round", rows.Fields[0])
		}
		if trace.Rounds = max(trace.Rounds, round+1); len(rows.Fields) == 1 {
			continue
		}
		if len(rows.Fields) != 3 {
			return nil, rows.Errorf("the row has %d fields, not 3", len(rows.Fields))
		}
		c := Contact{First: int32(round), Last: int32(round)}
		if c.U, err = labels.add(rows.Fields[1]); err == nil {
			c.V, err = labels.add(rows.Fields[2])
		}
		if err != nil {
			return nil, rows.Errorf("%v", err)
		}
		if c.U != c.V {
			trace.Contacts = append(trace.Contacts, c)
		}
	}
	if len(trace.Contacts) == 0 || rows.Err() != nil {
		return nil, cmp.Or(rows.Err(), errors.New("the file has no edges"))
	}
	var renumbered []int32
	trace.Labels, renumbered = labels.sorted()
	for i := range trace.Contacts {
		c := &trace.Contacts[i]
		c.U, c.V = renumbered[c.U], renumbered[c.V]
	}
	slices.SortStableFunc(trace.Contacts, func(a, b Contact) int { return cmp.Compare(a.First, b.First) })
	return &trace, nil
}
