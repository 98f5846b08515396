package trace

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/rewire/rewire/internal/table"
)

// sampleRows is how much of a file is looked at to work out its columns.
const sampleRows = 5000

// row is a row of the sample.
type row struct {
	cells []string
	line  int
}

func readTable(text io.Reader, b *builder) error {
	rows, err := table.NewReader(text)
	if err != nil {
		return err
	}
	var sample []row
	for len(sample) < sampleRows && rows.Next() {
		sample = append(sample, row{rows.Strings(), rows.Line})
	}
	if err := rows.Err(); err != nil || len(sample) == 0 {
		return err
	}
	s, err := newSheet(sample, rows.Comments, b.options)
	if err != nil {
		return err
	}
	l, err := s.layout(b.options)
	if err != nil {
		return err
	}
	b.tabular, b.inRounds, b.trace.Reading = true, l.inRounds, l.describe(s.header)
	b.trace.Guessed = l.guessed
	for _, r := range s.body {
		fields := make([][]byte, len(r.cells))
		for i, cell := range r.cells {
			fields[i] = []byte(cell)
		}
		if err := l.add(b, fields); err != nil {
			return table.ErrorAt(r.line, "%v", err)
		}
	}
	for rows.Next() {
		if err := l.add(b, joinClocks(rows.Fields, s.clocks, func(date, clock []byte) []byte { return slices.Concat(date, []byte(" "), clock) })); err != nil {
			return rows.Errorf("%v", err)
		}
	}
	return rows.Err()
}

// joinClocks joins each date at the given places to the time of day in the field after it.
func joinClocks[T any](fields []T, places []int, join func(date, clock T) T) []T {
	for _, i := range places {
		if i+1 < len(fields) {
			fields = slices.Replace(fields, i, i+2, join(fields[i], fields[i+1]))
		}
	}
	return fields
}

// add reads one row.
func (l *layout) add(b *builder, fields [][]byte) error {
	if len(fields) < l.width {
		return l.addShort(b, fields)
	}
	if l.marker != "" && string(fields[l.markerAt]) != l.marker {
		b.trace.OtherEvents++
		return nil
	}
	var start, end int64
	var err error
	if l.time != absent {
		start, err = l.timeOf(fields[l.time], b.options.Unit)
	}
	if l.end != absent && err == nil {
		if end, err = l.timeOf(fields[l.end], b.options.Unit); err == nil && end < start {
			err = fmt.Errorf("the contact ends at %s, before it starts at %s", fields[l.end], fields[l.time])
		}
	}
	if err != nil {
		return err
	}
	e, ok, err := b.edge(fields[l.u], fields[l.v])
	switch {
	case !ok:
		if l.time != absent {
			b.note(start)
		}
	case l.time == absent:
		b.addLasting(e)
	case l.end != absent:
		b.addInterval(e, start, end)
	case l.state != absent:
		up := bytes.EqualFold(fields[l.state], []byte("up"))
		if !up && !bytes.EqualFold(fields[l.state], []byte("down")) {
			return fmt.Errorf("%q is neither up nor down", fields[l.state])
		}
		b.events = append(b.events, event{moment{e.Ordered(), start}, up})
	default:
		b.addMoment(e, start)
	}
	return err
}

// addShort reads a round with no edge, or a node with none.
func (l *layout) addShort(b *builder, fields [][]byte) (err error) {
	switch {
	case l.marker != "" && len(fields) > l.markerAt && string(fields[l.markerAt]) != l.marker:
		b.trace.OtherEvents++
	case len(fields) == 1 && l.inRounds && l.time == 0:
		var round int64
		round, err = l.timeOf(fields[0], 0)
		b.note(round)
	case len(fields) == 1 && l.time == absent && l.u == 0:
		_, err = b.labels.add(fields[0])
	default:
		err = fmt.Errorf("the row has %d of the %d fields that it needs", len(fields), l.width)
	}
	return err
}

func (l *layout) timeOf(field []byte, unit time.Duration) (int64, error) {
	if !l.inRounds {
		return table.Time(field, unit)
	}
	if round, ok := smallNumber(field); ok {
		return int64(round), nil
	}
	x, err := table.Number(string(field))
	if err != nil || x < 0 || x >= math.MaxInt32 || x != math.Floor(x) {
		return 0, fmt.Errorf("%q is not a round", field)
	}
	return int64(x), nil
}
