package sim

import (
	"fmt"

	"github.com/bits-and-blooms/bitset"
)

// Coverage is an observer that waits for something to become true of every live node.
type Coverage struct {
	env     *Env
	done    func(u int) bool
	waiting *bitset.BitSet // live nodes of which it is not yet true
	count   int
	rounds  []int
}

// Until returns an observer for which a run is complete when done holds of every
// live node. Once true, done must stay true: that is checked when the run ends.
func Until(env *Env, done func(u int) bool) *Coverage { return &Coverage{env: env, done: done} }

// Look implements [Observer].
func (c *Coverage) Look(rounds int) (Reading, error) {
	truth := c.env.Truth
	if rounds == 0 {
		if c.waiting = bitset.New(uint(c.env.N)); c.env.sim.KeepNodeValues {
			c.rounds = make([]int, c.env.N)
		}
		for u := range c.env.N {
			if truth.State(u) != Down {
				c.admit(u, 0)
			}
		}
	}
	for _, change := range truth.Changes() {
		switch u := change.Node; change.Kind {
		case Started:
			c.admit(u, rounds)
		case Crashed, Left:
			if !c.waiting.Test(uint(u)) {
				c.count--
			}
			c.waiting.Clear(uint(u))
		}
	}
	if rounds > 0 && c.count < truth.Live() {
		for u := range truth.Stepped(c.waiting) {
			if c.done(u) {
				c.waiting.Clear(uint(u))
				c.count++
				c.note(u, rounds)
			}
		}
	}
	return Reading{Progress: float64(c.count) / float64(max(1, truth.Live())), Complete: c.count == truth.Live() && c.count > 0}, nil
}

func (c *Coverage) admit(u, rounds int) {
	if c.done(u) {
		c.count++
		c.note(u, rounds)
	} else {
		c.waiting.Set(uint(u))
		c.note(u, 0)
	}
}

func (c *Coverage) note(u, rounds int) {
	if c.rounds != nil {
		c.rounds[u] = rounds
	}
}

// Finish implements [Observer].
func (c *Coverage) Finish() error {
	for u := range c.env.N {
		if c.env.Truth.State(u) != Down && !c.waiting.Test(uint(u)) && !c.done(u) {
			return fmt.Errorf("node %s was done, and at the end no longer is", c.env.Label(u))
		}
	}
	return nil
}

// Count returns a metric: the live nodes that are done.
func (c *Coverage) Count(name string) Metric { return Count(name, &c.count) }

// DoneAt returns the round in which each node became done: none if it began so, or never did.
func (c *Coverage) DoneAt(name string) NodeValue {
	return NodeValue{Name: name, Value: func(u int) int { return c.rounds[u] - 1 }}
}

// View shows adversaries a progress of 1 for nodes that are done, and 0 for the rest.
func (c *Coverage) View() View {
	return View{Progress: func(u int) int {
		if c.done(u) {
			return 1
		}
		return 0
	}}
}

// Display shows each node by one of two names: before it is done, and after.
func (c *Coverage) Display(before, after string) Display {
	return Display{Node: func(u int) Appearance {
		if c.done(u) {
			return Appearance{State: after}
		}
		return Appearance{State: before}
	}}
}
