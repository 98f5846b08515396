package queue

import (
	"fmt"

	"github.com/rewire/rewire/sim"
)

// cycles observes an algorithm that works in cycles, at the end of each.
type cycles struct {
	*chain
	length int
	// entryCloses is the last round of a cycle in which a new request can still compete in it.
	entryCloses int
	halted      func() bool

	rounds, eligible, alpha, busy int
}

// Look implements [sim.Observer].
func (c *cycles) Look(rounds int) (sim.Reading, error) {
	c.rounds = rounds
	if rounds == 0 {
		return c.reading(), nil
	}
	position := (rounds - 1) % c.length
	if position == c.entryCloses {
		c.eligible = c.work.unserved
	}
	if position < c.length-1 {
		return c.reading(), nil
	}
	if c.eligible > 0 {
		if c.busy++; c.busy == 1 || c.eligible < c.alpha {
			c.alpha = c.eligible
		}
	}
	err := c.audit(rounds - 1)
	return c.reading(), err
}

// Finish implements [sim.Observer].
func (c *cycles) Finish() error {
	if unserved := c.work.total - c.served; unserved > 0 && c.halted != nil && c.halted() {
		return fmt.Errorf("the nodes stopped with %d of %d requests unserved", unserved, c.work.total)
	}
	if c.rounds%c.length != 0 {
		return nil // in mid-cycle a link may be half made
	}
	return c.compare(c.work.total + 1)
}

// contenders appends the requests that the current cycle should serve: the least, up to most.
func (c *cycles) contenders(most int, into []request) []request {
	closes := c.rounds/c.length*c.length + c.entryCloses
	for q := c.leastUnserved(); int(q) < len(c.work.ledger) && len(into) < most && c.work.ledger[q].issuedAt <= closes; q++ {
		if c.servedAt[q] < 0 {
			into = append(into, q)
		}
	}
	return into
}

// protocol fills in what the algorithms with cycles have in common.
func (c *cycles) protocol(nodes sim.Nodes, budget int) *sim.Protocol {
	if c.env.Interval == 0 {
		c.env.Warn("the algorithm needs every round to be connected, and the adversary does not promise that")
	}
	alpha := sim.Metric{Name: "alpha", Value: func() float64 {
		if c.busy == 0 {
			return sim.None()
		}
		return float64(c.alpha)
	}}
	protocol := c.chain.protocol(nodes, c, budget, c.length)
	protocol.Metrics = append(protocol.Metrics, alpha, sim.Metric{Name: "busy_rounds", Value: func() float64 { return float64(c.busy * c.length) }})
	return protocol
}
