package queue

import "github.com/rewire/rewire/sim"

// protocol fills in what all queuing algorithms have in common.
func (c *chain) protocol(nodes sim.Nodes, observer sim.Observer, budget, roundsEach int) *sim.Protocol {
	return &sim.Protocol{
		Nodes: nodes, Observer: observer, Budget: budget, Limit: c.work.limit(roundsEach), FaultFree: true,
		Metrics: c.metrics(), NodeValues: c.nodeValues(), Display: sim.Display{Node: c.appearance},
	}
}

func (c *chain) appearance(u int) sim.Appearance {
	l, look := c.links(u), sim.Appearance{State: "idle"}
	switch {
	case l.tail:
		look.State = "tail"
	case c.work.owed[u] > 0 && len(l.entries) <= len(c.verified[u]):
		look.State = "waiting"
	case len(l.entries) > 0:
		look.State = "in the queue"
	}
	for _, e := range l.entries[max(0, len(l.entries)-2):] {
		if e.successor != none {
			look.Arrows = []int{c.work.ledger[e.successor].owner}
		}
	}
	return look
}

func (c *chain) reading() sim.Reading {
	return sim.Reading{Progress: float64(c.served) / float64(c.work.total), Complete: c.served == c.work.total}
}

func (c *chain) metrics() []sim.Metric {
	ifServed := func(value func() float64) func() float64 {
		return func() float64 {
			if c.served == 0 {
				return sim.None()
			}
			return value()
		}
	}
	return []sim.Metric{
		sim.Count("served", &c.served),
		{Name: "unserved", Value: func() float64 { return float64(c.work.total - c.served) }},
		{Name: "latency_mean", Value: ifServed(func() float64 { return float64(c.latencySum) / float64(c.served) })},
		{Name: "latency_max", Value: ifServed(func() float64 { return float64(c.latencyMax) })},
	}
}

// nodeValues reads each node's last entry as the node has it, so that a broken queue shows.
func (c *chain) nodeValues() []sim.NodeValue {
	ofLast := func(value func(entry) int) func(int) int {
		return func(u int) int {
			entries := c.links(u).entries
			if len(entries) == 0 {
				return -1
			}
			return value(entries[len(entries)-1])
		}
	}
	return []sim.NodeValue{
		{Name: "successor", IsNode: true, Value: ofLast(func(e entry) int {
			if e.successor == none {
				return -1
			}
			return c.work.ledger[e.successor].owner
		})},
		{Name: "predecessor", IsNode: true, Value: ofLast(func(e entry) int { return max(int(e.predecessor), c.predecessors[e.request]) })},
		{Name: "enqueued_at", Value: ofLast(func(e entry) int { return c.servedAt[e.request] })},
	}
}
