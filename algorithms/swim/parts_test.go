package swim

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/rewire/rewire/sim"
)

func TestTimingMatchesMemberlistsTable(t *testing.T) {
	lan := timing{Params: Preset("lan"), period: 1000, pushPullEvery: 30}
	for size, want := range map[int]string{
		10: "24000 11381 4000 8 30", 32: "36120 17129 6020 8 30", 33: "36432 17276 6072 8 60", 100: "48000 22762 8000 12 90", 10_000: "96000 45525 16000 20 300",
	} {
		got := fmt.Sprint(lan.suspicionTimeout(size, 0), lan.suspicionTimeout(size, 1), lan.suspicionTimeout(size, 2), lan.retransmits(size), lan.pushPullPeriod(size))
		if got != want {
			t.Errorf("n %d: got %s, want %s", size, got, want)
		}
	}
	if got := lan.suspicionTimeout(3, 0); got != 4000 {
		t.Errorf("with too few nodes to confirm: %d", got)
	}
	if sizes := newSizes(Preset("lan")); sizes.carrier[ping]+sizes.carrier[ack] != 87 {
		t.Errorf("a bare ping and ack are %d bytes", sizes.carrier[ping]+sizes.carrier[ack])
	}
}

func TestPrecedence(t *testing.T) {
	// For each stored state, whether a rumour of a lower, the same and a higher incarnation is accepted.
	for _, rules := range []struct {
		overrides func(rumour, record) bool
		want      map[status]string
	}{
		{overridesInMemberlist, map[status]string{alive: "yyy nny nny nny", suspect: "nnn nyy nnn nnn", dead: "nnn nyy nyy nnn"}},
		{overridesInPaper, map[status]string{alive: "yyy nny nny nnn", suspect: "nnn nyy nny nnn", dead: "nnn yyy yyy nnn"}},
	} {
		for claim, want := range rules.want {
			got := ""
			for _, known := range []record{{}, {incarnation: 5, status: alive}, {incarnation: 5, status: suspect}, {incarnation: 5, status: dead}} {
				got += " "
				for incarnation := uint32(4); incarnation <= 6; incarnation++ {
					got += map[bool]string{true: "y", false: "n"}[rules.overrides(rumour{status: claim, incarnation: incarnation}, known)]
				}
			}
			if got[1:] != want {
				t.Errorf("claim %d: got%s, want %s", claim, got, want)
			}
		}
	}
}

func TestRumourQueueAgreesWithASortedList(t *testing.T) {
	c := &cluster{timing: timing{Params: Preset("lan")}, sizes: newSizes(Preset("lan"))}
	size := func(q queued) int {
		return map[bool]int{true: c.sizes.alive, false: c.sizes.accusation}[q.status == alive]
	}
	for _, subjects := range []int{3, 40, 1000} {
		var queue rumourQueue
		var list []queued
		r := sim.Rand(subjects)
		for step := range uint32(3000) {
			for range r.IntN(1 + int(step)%600/60) {
				entry := queued{rumour: rumour{subject: int32(r.IntN(subjects)), status: alive + status(r.IntN(3)), incarnation: step}, id: queue.lastID + 1}
				queue.add(entry.subject, entry.rumour)
				list = append(slices.DeleteFunc(list, func(q queued) bool { return q.subject == entry.subject }), entry)
			}
			slices.SortFunc(list, func(a, b queued) int {
				return cmp.Or(cmp.Compare(a.sends, b.sends), size(b)-size(a), cmp.Compare(b.id, a.id))
			})
			free := r.IntN(700)
			got, _ := queue.fill(c, free, 4)
			var want []rumour
			for i := range list {
				if cost := size(list[i]) + compoundPartBytes; cost <= free {
					want, free = append(want, list[i].rumour), free-cost
					list[i].sends++
				}
			}
			if list = slices.DeleteFunc(list, func(q queued) bool { return q.sends == 4 }); !slices.Equal(got, want) || queue.length != len(list) {
				t.Fatalf("step %d: got %v, want %v", step, got, want)
			}
		}
	}
}

func TestProbeOrderIsAnUnbiasedShuffle(t *testing.T) {
	for _, span := range []int{2, 8, 16, 64} {
		const each = 200
		r, counts := sim.Rand(1), make([]float64, span*span) // of the places of nodes 0 and 1
		for range each * span * (span - 1) {
			var o order
			o.shuffle(&r)
			places := slices.Repeat([]int{-1}, span)
			for i := range span {
				places[o.at(uint32(i), span)] = i
			}
			if slices.Contains(places, -1) {
				t.Fatalf("not a permutation: %v", places)
			}
			counts[places[0]*span+places[1]]++
		}
		chiSquared := 0.0
		for i, count := range counts {
			if i/span != i%span {
				chiSquared += (count - each) * (count - each) / each
			}
		}
		if p := (distuv.ChiSquared{K: float64(span*(span-1) - 1)}).Survival(chiSquared); p < 1e-4 {
			t.Errorf("span %d: chi-squared %.0f, p = %g", span, chiSquared, p)
		}
	}
}

func TestAgreedSubjectsFoldAway(t *testing.T) {
	tables := newTables(300, func(int) bool { return true })
	news := record{incarnation: 2, status: alive}
	for u := range 299 {
		tables.put(u, 7, news)
	}
	for _, step := range []struct{ down, columns int }{{-1, 1}, {-1, 1}, {299, 0}} {
		if tables.fold(func(u int) bool { return u != step.down }); len(tables.disputed) != step.columns || tables.get(0, 7) != news {
			t.Fatalf("with node %d down: %d columns", step.down, len(tables.disputed))
		}
	}
}
