package sim

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// NodeState is whether a node's code runs.
type NodeState uint8

// A paused node is alive but frozen. A node that has not yet joined is down.
const (
	Up NodeState = iota
	Paused
	Down
)

// Truth is the real state of nodes and links, which observers know and nodes do not.
type Truth struct {
	n        int
	sim      *Simulation
	latest   int
	schedule []Change // not yet applied, in order
	pending  [blocked + 1]int
	applied  []Change // in the latest round

	states []NodeState // nil in a run without faults
	counts [Down + 1]int
	pauses map[int]int // overlapping pauses of each node
	rules  []*linkRule

	afflicted bitset.BitSet
}

// State returns the state of node u.
func (t *Truth) State(u int) NodeState {
	if t.states == nil {
		return Up
	}
	return t.states[u]
}

// Live returns the number of nodes that are not down.
func (t *Truth) Live() int { return t.n - t.counts[Down] }

// Afflicted reports whether a pause or a fault of its links strikes node u at any time in the run.
func (t *Truth) Afflicted(u int) bool { return t.afflicted.Test(uint(u)) }

// AfflictedCount returns the number of such nodes.
func (t *Truth) AfflictedCount() int { return int(t.afflicted.Count()) }

// Changes returns what the faults did to nodes at the start of the latest round.
func (t *Truth) Changes() []Change { return t.applied }

// Pending returns how many changes of a kind are still to come.
func (t *Truth) Pending(kind ChangeKind) int { return t.pending[kind] }

// LatestChange returns the round in which a fault last began or ended, or -1.
func (t *Truth) LatestChange() int { return t.latest }

// Rounds returns the number of rounds run so far.
func (t *Truth) Rounds() int { return t.sim.result.Rounds }

// Bits returns the size of all messages sent so far.
func (t *Truth) Bits() int { return t.sim.result.Bits }

// Undisturbed reports whether there has been no fault, and can have been no loss.
func (t *Truth) Undisturbed() bool { return t.latest < 0 && t.sim.config.Network.Loss == 0 }

// lastChange returns the round of the last change to come, or 0.
func (t *Truth) lastChange() int {
	if len(t.schedule) == 0 {
		return 0
	}
	return t.schedule[len(t.schedule)-1].Round
}

// Stepped yields the members of among whose code ran in the latest round. The
// loop may remove the node that it is given from among.
func (t *Truth) Stepped(among *bitset.BitSet) iter.Seq[int] {
	return t.sim.protocol.Nodes.stepped(among)
}

func (t *Truth) allUp() bool { return t.counts[Paused]+t.counts[Down] == 0 }
func (t *Truth) calm() bool  { return t.allUp() && len(t.rules) == 0 }

func (t *Truth) nextChange() int {
	if len(t.schedule) == 0 {
		return Forever
	}
	return t.schedule[0].Round
}

func (t *Truth) set(u int, state NodeState) {
	t.counts[t.states[u]]--
	t.counts[state]++
	t.states[u] = state
}

// advance applies the changes that are due, and keeps those that altered a node.
func (t *Truth) advance(round int) {
	t.applied = t.applied[:0]
	for t.nextChange() <= round {
		change := t.schedule[0]
		t.schedule, t.latest = t.schedule[1:], round
		t.pending[change.Kind]--
		if t.apply(change) {
			t.applied = append(t.applied, change)
		}
	}
}

func (t *Truth) apply(c Change) (nodeChanged bool) {
	u := c.Node
	switch c.Kind {
	case Crashed, Left:
		nodeChanged = t.states[u] != Down
		t.set(u, Down)
	case Leaving:
		return t.states[u] == Up
	case Started:
		if nodeChanged = t.states[u] == Down; nodeChanged {
			t.set(u, Up)
		}
	case Suspended:
		if t.pauses == nil {
			t.pauses = map[int]int{}
		}
		t.pauses[u]++
		if nodeChanged = t.states[u] == Up; nodeChanged {
			t.set(u, Paused)
		}
	case Resumed:
		t.pauses[u]--
		if nodeChanged = t.states[u] == Paused && t.pauses[u] == 0; nodeChanged {
			t.set(u, Up)
		}
	case blocked:
		c.rule.began = c.Round
		t.rules = append(t.rules, c.rule)
	case unblocked:
		t.rules = slices.DeleteFunc(t.rules, func(rule *linkRule) bool { return rule == c.rule })
	case healed:
		t.rules = slices.DeleteFunc(t.rules, func(rule *linkRule) bool { return rule.severs })
	}
	return nodeChanged
}

// common yields the members of both sets, a word at a time.
func common(a, b *bitset.BitSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		others := b.Words()
		for i, word := range a.Words() {
			for word &= others[i]; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
