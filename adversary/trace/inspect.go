package trace

import "github.com/rewire/rewire/sim"

// Facts is what a trace holds.
type Facts struct {
	Reading         string  `json:"reading"`
	BinSeconds      float64 `json:"bin_s,omitempty"`
	Nodes           int     `json:"nodes"`
	Rows            int     `json:"rows"`
	Pairs           int     `json:"pairs"`
	Rounds          int     `json:"rounds"`
	EmptyRounds     int     `json:"empty_rounds"`
	ConnectedRounds int     `json:"connected_rounds"`
	Components      int     `json:"components"`
	MaxInterval     int     `json:"max_interval"`

	Merged         int `json:"merged_repeats"`
	SelfLoops      int `json:"dropped_self_loops"`
	UnmatchedDowns int `json:"dropped_unmatched_downs"`
	OtherEvents    int `json:"dropped_other_events"`
}

// Inspect measures a trace, and uses up its contacts in doing so.
func Inspect(t *Trace) Facts {
	n := len(t.Labels)
	f := Facts{
		Reading: t.Reading, BinSeconds: t.Bin.Seconds(), Nodes: n, Rows: t.Rows, Rounds: t.Rounds,
		SelfLoops: t.SelfLoops, UnmatchedDowns: t.UnmatchedDowns, OtherEvents: t.OtherEvents,
	}
	contacts, spare := sortBy(t.Contacts, nil, n, func(c *Contact) int32 { return c.V })
	contacts, spare = sortBy(contacts, spare, n, func(c *Contact) int32 { return c.U })
	t.Contacts = nil

	// Each pair's contacts become its unbroken stays.
	stays, union := contacts[:0], sim.NewPartition(n, nil)
	for _, c := range contacts {
		if len(stays) == 0 || stays[len(stays)-1].Edge != c.Edge {
			f.Pairs++
			union.Join(c.Edge)
		} else if last := &stays[len(stays)-1]; c.First <= last.Last+1 {
			if c.Last <= last.Last {
				f.Merged++
			}
			last.Last = max(last.Last, c.Last)
			continue
		}
		stays = append(stays, c)
	}
	f.Components = union.Parts
	stays, _ = sortBy(stays, spare, t.Rounds, func(c *Contact) int32 { return c.First })
	f.walk(stays)
	return f
}

// walk visits each stretch of rounds in which the graph stays the same.
func (f *Facts) walk(stays []Contact) {
	f.MaxInterval = f.Rounds
	player := NewPlayer(stays)
	for round, end := 0, 0; round < f.Rounds; round = end {
		active, _ := player.Seek(round)
		if end = f.Rounds; player.next < len(stays) {
			end = int(stays[player.next].First)
		}
		for _, c := range active {
			end = min(end, int(c.Last)+1)
		}
		switch since, connected := connectedSince(f.Nodes, active); {
		case !connected:
			if f.MaxInterval = 0; len(active) == 0 {
				f.EmptyRounds += end - round
			}
		case since > 0: // a longer window that ends here would reach back to before that edge
			f.MaxInterval = min(f.MaxInterval, round-since+1)
			fallthrough
		default:
			f.ConnectedRounds += end - round
		}
	}
}

// connectedSince adds edges oldest first, and returns the arrival of the one that connects the graph.
func connectedSince(n int, active []Contact) (since int, connected bool) {
	if len(active) < n-1 {
		return 0, false
	}
	parts := sim.NewPartition(n, nil)
	for _, c := range active {
		if parts.Join(c.Edge) && parts.Parts == 1 {
			return int(c.First), true
		}
	}
	return 0, false
}
