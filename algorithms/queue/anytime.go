package queue

import "github.com/rewire/rewire/sim"

// anytime observes an algorithm without cycles. It follows the chain as it grows,
// and audits every node once the last request is served.
type anytime struct {
	*chain
	audited bool
}

// Look implements [sim.Observer].
func (a *anytime) Look(rounds int) (sim.Reading, error) {
	err := a.extend(rounds - 1)
	if err == nil && a.served == a.work.total && !a.audited {
		if a.audited, err = true, a.audit(rounds-1); err == nil {
			err = a.compare(a.work.total + 1)
		}
	}
	return a.reading(), err
}

// Finish implements [sim.Observer]. With requests under way, a queue in pieces is no fault.
func (a *anytime) Finish() error { return nil }

// addressed returns the protocol of nodes that get each request as a timer.
func (c *chain) addressed(nodes sim.EventNodes, budget, roundsEach int) *sim.Protocol {
	c.patient = true
	protocol := c.protocol(nodes, &anytime{chain: c}, budget, roundsEach)
	protocol.NextInput = c.work.next
	protocol.Inputs = func(round int) {
		c.work.issue(round, func(u int, q request) { nodes.Input(u, sim.Timer{Seq: uint32(q)}) })
	}
	return protocol
}
