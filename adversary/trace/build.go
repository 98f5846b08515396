package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/rewire/rewire/sim"
)

const (
	maxRows   = 200_000_000
	chunkRows = 1 << 16
	// An interval may be open at either end, and then reaches to the end of the recording.
	openStart, openEnd = math.MinInt64, math.MaxInt64
)

// moment is a contact at a time, in microseconds.
type moment struct {
	sim.Edge
	at int64
}

// builder collects contacts from any format, and bins them into rounds.
type builder struct {
	options Options
	trace   Trace
	labels  labelSet
	// Chunks grow without the copying that would double the memory of a large file.
	moments [][]moment
	ends    [][]int64 // beside moments, if the file has intervals
	events  []event

	tabular, inRounds bool
	hasTimes          bool
	first, last       int64
	step              int64 // that all times have in common
	origin            int64 // any one of them
}

type event struct {
	moment
	up bool
}

// edge numbers a pair of labels. A node's contact with itself is dropped.
func (b *builder) edge(u, v []byte) (e sim.Edge, ok bool, err error) {
	if e.U, err = b.labels.add(u); err == nil {
		e.V, err = b.labels.add(v)
	}
	if b.trace.Rows++; b.trace.Rows > maxRows {
		err = fmt.Errorf("the file is above the limit of %d rows", maxRows)
	}
	if err == nil && e.U == e.V {
		b.trace.SelfLoops++
	}
	return e, err == nil && e.U != e.V, err
}

// note widens the recording to hold a time.
func (b *builder) note(at int64) {
	switch {
	case at == openStart || at == openEnd:
	case !b.hasTimes:
		b.hasTimes, b.first, b.last, b.origin = true, at, at, at
	default:
		b.first, b.last = min(b.first, at), max(b.last, at)
		for rest := max(at-b.origin, b.origin-at); rest != 0; { // Euclid
			if b.step == 0 {
				b.step = rest
			}
			if rest %= b.step; rest != 0 {
				b.step, rest = rest, b.step
			}
		}
	}
}

func appendChunked[T any](chunks [][]T, item T) [][]T {
	if len(chunks) == 0 || len(chunks[len(chunks)-1]) == chunkRows {
		chunks = append(chunks, make([]T, 0, min(chunkRows, 256+len(chunks)*chunkRows)))
	}
	last := &chunks[len(chunks)-1]
	*last = append(*last, item)
	return chunks
}

func (b *builder) addMoment(e sim.Edge, at int64) {
	b.note(at)
	b.moments = appendChunked(b.moments, moment{e, at})
}

// addInterval counts both ends. A file has only intervals or only moments.
func (b *builder) addInterval(e sim.Edge, start, end int64) {
	b.addMoment(e, start)
	b.note(end)
	b.ends = appendChunked(b.ends, end)
}

func (b *builder) addLasting(e sim.Edge) { b.addInterval(e, openStart, openEnd) }

// pairEvents counts a pair's open contacts, since both its nodes may report the same one.
func (b *builder) pairEvents() {
	slices.SortStableFunc(b.events, func(x, y event) int {
		if order := cmp.Or(x.Compare(y.Edge), cmp.Compare(x.at, y.at)); order != 0 || x.up == y.up {
			return order
		}
		return map[bool]int{true: -1, false: 1}[x.up]
	})
	open, since := 0, int64(0)
	for i, e := range b.events {
		switch b.note(e.at); {
		case e.up:
			if open++; open == 1 {
				since = e.at
			}
		case open == 0:
			b.trace.UnmatchedDowns++
		default:
			if open--; open == 0 {
				b.addInterval(e.Edge, since, e.at)
			}
		}
		if open > 0 && (i+1 == len(b.events) || b.events[i+1].Edge != e.Edge) {
			b.addInterval(e.Edge, since, openEnd)
			open = 0
		}
	}
}

// bin returns the microseconds in a round, and sets the trace's length.
func (b *builder) bin() (int64, error) {
	t, bin := &b.trace, int64(b.options.Bin/time.Microsecond)
	switch {
	case b.inRounds && b.options.Bin != 0:
		return 0, errors.New("the file counts rounds, not time, so it takes no bin")
	case b.options.Bin%time.Microsecond != 0:
		return 0, errors.New("a bin is a whole number of microseconds")
	case b.inRounds:
		b.first, bin = 0, 1
	case !b.hasTimes:
		t.Rounds = 1
		return 1, nil
	default:
		bin = cmp.Or(bin, b.step, int64(time.Second/time.Microsecond))
		t.Bin = time.Duration(bin) * time.Microsecond
	}
	if t.Timed, t.Rounds = true, int((b.last-b.first)/bin)+1; t.Rounds > math.MaxInt32 || b.options.Bin == 0 && !b.inRounds && t.Rounds > 1e8 {
		return 0, fmt.Errorf("rounds of %v would make %d of them; give a longer bin", t.Bin, t.Rounds)
	}
	return bin, nil
}

func (b *builder) finish() (*Trace, error) {
	b.pairEvents()
	if len(b.moments) == 0 {
		return nil, errors.New("the file has no edges")
	}
	bin, err := b.bin()
	if err != nil {
		return nil, err
	}
	t := b.trace
	if doubt := b.labels.doubt(); doubt != "" {
		t.Doubts = append(t.Doubts, doubt)
	}
	if b.hasTimes && b.first > 25_000e6 && b.last < 60_000e6 && b.last-b.first < 400e6 && b.step < 1000 && !b.inRounds {
		t.Doubts = append(t.Doubts, "times are taken for seconds, but look like a spreadsheet's dates; if they are, save them as 2024-12-31 16:39:18")
	}
	var renumbered []int32
	t.Labels, renumbered = b.labels.sorted()
	round := func(at int64) int32 { return int32((min(max(at, b.first), b.last) - b.first) / bin) }
	t.Contacts = make([]Contact, 0, (len(b.moments)-1)*chunkRows+len(b.moments[len(b.moments)-1]))
	for chunk, moments := range b.moments {
		for i, m := range moments {
			c := Contact{Edge: sim.Edge{U: renumbered[m.U], V: renumbered[m.V]}.Ordered(), First: round(m.at)}
			if c.Last = c.First; b.ends != nil {
				c.Last = round(b.ends[chunk][i])
			}
			t.Contacts = append(t.Contacts, c)
		}
	}
	if large := len(b.moments) > 16; large {
		b.moments, b.ends, b.events = nil, nil, nil
		runtime.GC() // so that sorting reuses their memory
	}
	t.Contacts, _ = sortBy(t.Contacts, nil, t.Rounds, func(c *Contact) int32 { return c.First })
	return &t, nil
}

// sortBy is a stable radix sort on a key below bound. It returns the sorted contacts and the spare buffer.
func sortBy(contacts, spare []Contact, bound int, key func(*Contact) int32) (sorted, _ []Contact) {
	inOrder := true
	for i := 1; inOrder && i < len(contacts); i++ {
		inOrder = key(&contacts[i-1]) <= key(&contacts[i])
	}
	if inOrder {
		return contacts, spare
	}
	const digitBits = 11
	spare = slices.Grow(spare[:0], len(contacts))[:len(contacts)]
	for shift := 0; (bound-1)>>shift > 0; shift += digitBits {
		var starts [1<<digitBits + 1]int
		for i := range contacts {
			starts[key(&contacts[i])>>shift&(1<<digitBits-1)+1]++
		}
		for i := 1; i < len(starts); i++ {
			starts[i] += starts[i-1]
		}
		for i := range contacts {
			place := &starts[key(&contacts[i])>>shift&(1<<digitBits-1)]
			spare[*place] = contacts[i]
			*place++
		}
		contacts, spare = spare, contacts
	}
	return contacts, spare
}
