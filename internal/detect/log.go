// Package detect replays a recorded heartbeat log through failure detectors.
package detect

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"time"

	"github.com/rewire/rewire/internal/table"
)

// ReadLog returns arrival times in microseconds, from the output of ping -D or from a column of times.
func ReadLog(file io.Reader) ([]int64, error) {
	rows, err := table.NewReader(file)
	if err != nil {
		return nil, err
	}
	reader := logReader{rows: rows}
	for rows.Next() {
		if err := reader.add(); err != nil {
			return nil, rows.Errorf("%v", err)
		}
	}
	if len(reader.arrivals) < 2 && rows.Err() == nil {
		return nil, errors.New("it has fewer than two arrivals; expected the output of ping -D, or a column of times")
	}
	return reader.arrivals, rows.Err()
}

type logReader struct {
	rows     *table.Reader
	arrivals []int64
	isPing   bool
	column   int
	named    bool // a header chose the column
}

var timeName = regexp.MustCompile(`(?i)^(t|ts|.*time(stamp)?.*|arriv.*|date)$`)

func (r *logReader) add() error {
	fields := r.rows.Fields
	has := func(word string) bool {
		return slices.ContainsFunc(fields, func(f []byte) bool { return bytes.Contains(f, []byte(word)) })
	}
	if first := fields[0]; bytes.HasPrefix(first, []byte("[")) && bytes.IndexByte(first, ']') > 0 {
		// Only a first reply counts: not a duplicate, an error or "no answer yet".
		if r.isPing = true; !has("ttl=") && !has("time=") || has("DUP!") {
			return nil
		}
		return r.arrive(first[1:bytes.IndexByte(first, ']')])
	}
	switch {
	case has("icmp_seq") && has("ttl="):
		return errors.New("this reply has no time of arrival; record the log with ping -D")
	case r.isPing:
		return nil
	case r.column+1 < len(fields) && table.IsClock(string(fields[r.column+1])):
		fields = slices.Replace(fields, r.column, r.column+2, bytes.Join(fields[r.column:r.column+2], []byte(" ")))
	}
	if len(r.arrivals) == 0 {
		cells := r.rows.Strings()
		if !slices.ContainsFunc(cells, isTime) || cells[0] == "PING" { // a title or a header
			if i := slices.IndexFunc(cells, timeName.MatchString); i >= 0 && cells[0] != "PING" {
				r.column, r.named = i, true
			}
			return nil
		}
		if !r.named && slices.ContainsFunc(fields[1:], func(f []byte) bool { return isTime(string(f)) }) {
			return errors.New("more than one column could hold the arrivals; keep one, or name it time in a header")
		}
	}
	if r.column >= len(fields) {
		return errors.New("the time is missing")
	}
	return r.arrive(fields[r.column])
}

func isTime(cell string) bool {
	_, err := table.Number(cell)
	return err == nil || table.IsDate(cell) || table.IsLocalDate(cell)
}

func (r *logReader) arrive(cell []byte) error {
	arrival, err := table.Time(cell, time.Second)
	if last := len(r.arrivals) - 1; err == nil && last >= 0 && arrival < r.arrivals[last] {
		return errors.New("this arrival is earlier than the one before; a log must be in order")
	}
	r.arrivals = append(r.arrivals, arrival)
	return err
}
