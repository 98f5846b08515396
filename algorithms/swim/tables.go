package swim

import (
	"iter"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

type status uint8

const (
	unknown status = iota
	alive
	suspect
	dead
	left
	failed // purged like unknown, but remembered for reconnection
)

func (s status) isMember() bool { return s == alive || s == suspect }

// record is one node's entry in another's table.
type record struct {
	incarnation uint32
	status      status
	confirmed   bool // a suspicion that wants no more accusers
	detail      int  // a suspect's index in cluster.suspicions, or the round in which a tombstone was made
}

// founder is the record of a member of the first cluster, until anything happens to it.
var founder = record{incarnation: 1, status: alive}

const pageSize = 128

// column is every node's record of one subject. A page that is nil holds the base record.
type column struct {
	pages []*[pageSize]record
	quiet bool // not written since the last fold
}

// tables holds the membership table of every node, in memory that follows their
// disagreement. A subject on whom all agree has one record, in base; any other
// has a column. A node that starts with an empty table, which agrees with nobody,
// has a private row until it has caught up.
type tables struct {
	base     []record // replaced, never changed, so that snapshots can share it
	columns  []*column
	touched  *bitset.BitSet // the subjects that are not simply founder in every shared table; it stays in the cache where base cannot
	disputed []int32        // the subjects that have a column, in order
	private  map[int][]record
	unshared bool // keep every row private, as the reference for tests
}

func newTables(n int, isFounder func(u int) bool) tables {
	t := tables{base: make([]record, n), columns: make([]*column, n), touched: bitset.New(uint(n)), private: map[int][]record{}}
	for u := range n {
		if isFounder(u) {
			t.base[u] = founder
		} else {
			t.touched.Set(uint(u))
		}
	}
	return t
}

func (t *tables) row(u int) []record {
	if len(t.private) == 0 {
		return nil
	}
	return t.private[u]
}

func (t *tables) get(u, subject int) record {
	if row := t.row(u); row != nil {
		return row[subject]
	}
	return t.shared(u, subject)
}

func (t *tables) shared(u, subject int) record {
	if !t.touched.Test(uint(subject)) {
		return founder
	}
	if c := t.columns[subject]; c != nil {
		if page := c.pages[uint(u)/pageSize]; page != nil {
			return page[uint(u)%pageSize]
		}
	}
	return t.base[subject]
}

func (t *tables) put(u, subject int, r record) {
	if row := t.row(u); row != nil {
		row[subject] = r
		return
	}
	c := t.columns[subject]
	if c == nil {
		c = &column{pages: make([]*[pageSize]record, len(t.base)/pageSize+1)}
		t.columns[subject] = c
		t.touched.Set(uint(subject))
		place, _ := slices.BinarySearch(t.disputed, int32(subject))
		t.disputed = slices.Insert(t.disputed, place, int32(subject))
	}
	page := &c.pages[u/pageSize]
	if *page == nil {
		*page = new([pageSize]record)
		for i := range *page {
			(*page)[i] = t.base[subject]
		}
	}
	(*page)[u%pageSize], c.quiet = r, false
}

// forget gives a node an empty table.
func (t *tables) forget(u int) { t.private[u] = make([]record, len(t.base)) }

// share gives up a node's private row, unless the columns that this takes would cost more.
func (t *tables) share(u int) {
	row := t.row(u)
	if row == nil || t.unshared {
		return
	}
	newColumns := 0
	for subject, r := range row {
		if t.columns[subject] == nil && r != t.base[subject] {
			newColumns++
		}
	}
	if newColumns > len(row)/pageSize+1 {
		return
	}
	delete(t.private, u)
	for subject, r := range row {
		if r != t.shared(u, subject) {
			t.put(u, subject, r)
		}
	}
}

// unsettled yields, in order, at least the subjects whose record in u's table has a detail.
func (t *tables) unsettled(u int) iter.Seq[int] {
	if t.row(u) != nil {
		return t.everyone
	}
	return func(yield func(int) bool) {
		for _, subject := range t.disputed {
			if !yield(int(subject)) {
				return
			}
		}
	}
}

func (t *tables) everyone(yield func(int) bool) {
	for subject := range t.base {
		if !yield(subject) {
			return
		}
	}
}

// fold moves into the base each subject on whom the live nodes have come to agree.
func (t *tables) fold(isLive func(u int) bool) {
	copied := false
	t.disputed = slices.DeleteFunc(t.disputed, func(subject int32) bool {
		c := t.columns[subject]
		if !c.quiet {
			c.quiet = true
			return false
		}
		agreed, ok := t.agreement(int(subject), isLive)
		if !ok {
			return false
		}
		if !copied {
			t.base, copied = slices.Clone(t.base), true
		}
		t.base[subject], t.columns[subject] = agreed, nil
		return true
	})
}

func (t *tables) agreement(subject int, isLive func(u int) bool) (agreed record, ok bool) {
	for u := range t.base {
		if r := t.shared(u, subject); (!ok || r != agreed) && isLive(u) && t.row(u) == nil {
			if ok || r.status == suspect || r.detail != 0 {
				return record{}, false
			}
			agreed, ok = r, true
		}
	}
	return agreed, ok
}

// snapshot is a table as it was when sent.
type snapshot struct {
	base        []record
	differences []difference // in order of subject
}

type difference struct {
	subject int
	record
}

func (t *tables) snapshot(u int) *snapshot {
	if row := t.row(u); row != nil {
		return &snapshot{base: slices.Clone(row)}
	}
	s := &snapshot{base: t.base}
	for _, subject := range t.disputed {
		if r := t.shared(u, int(subject)); r != t.base[subject] {
			s.differences = append(s.differences, difference{int(subject), r})
		}
	}
	return s
}

// news yields, in order, the records of a snapshot, leaving out only some that u's table already has.
func (t *tables) news(u int, s *snapshot) iter.Seq2[int, record] {
	return func(yield func(int, record) bool) {
		subjects := t.everyone
		if &s.base[0] == &t.base[0] && t.row(u) == nil {
			list := make([]int, 0, len(t.disputed))
			for _, subject := range t.disputed {
				list = append(list, int(subject))
			}
			subjects = slices.Values(list)
		}
		differences := s.differences
		for subject := range subjects {
			r := s.base[subject]
			if len(differences) > 0 && differences[0].subject == subject {
				r, differences = differences[0].record, differences[1:]
			}
			if !yield(subject, r) {
				return
			}
		}
	}
}
