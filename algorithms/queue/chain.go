package queue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rewire/rewire/sim"
)

// entry is what a node knows of one of its own requests in the queue.
type entry struct {
	request     request
	predecessor int32 // a node; -1 for the head's first entry
	successor   request
}

// links are the variables in which a node holds its part of the queue.
type links struct {
	entries []entry
	tail    bool
}

func initialLinks(isHead bool) links {
	if !isHead {
		return links{}
	}
	return links{entries: []entry{{headEntry, -1, none}}, tail: true}
}

// join makes the node's request the tail.
func (l *links) join(q request, predecessor int) {
	l.entries, l.tail = append(l.entries, entry{q, int32(predecessor), none}), true
}

// link gives the tail its successor.
func (l *links) link(successor request) {
	l.entries[len(l.entries)-1].successor, l.tail = successor, false
}

func (l *links) find(q request) (entry, bool) {
	for _, e := range slices.Backward(l.entries) {
		if e.request == q {
			return e, true
		}
	}
	return entry{}, false
}

// chain reads the queue out of the nodes' variables, and keeps the part that it has verified.
type chain struct {
	env   *sim.Env
	work  *workload
	links func(u int) *links

	// patient is for algorithms without cycles, whose links are made at any time:
	// a link that its successor has not yet heard of is simply not served yet.
	patient bool
	// blind is for one whose nodes never learn their predecessors.
	blind bool

	verified               [][]entry // by node
	last                   request
	oldest                 request // no request before it is unserved
	servedAt, predecessors []int   // by request; -1 until served

	served, latencySum, latencyMax int
}

func newChain(env *sim.Env, work *workload, links func(u int) *links) *chain {
	c := &chain{env: env, work: work, links: links, verified: make([][]entry, env.N), servedAt: slices.Repeat([]int{-1}, work.total+1)}
	c.predecessors = slices.Clone(c.servedAt)
	c.verified[work.ledger[headEntry].owner] = initialLinks(true).entries
	return c
}

// audit checks that the nodes hold exactly one queue, which extends the last one seen.
func (c *chain) audit(round int) error {
	tail, err := c.onlyTail()
	if err != nil {
		return err
	}
	if err := c.extend(round); err != nil {
		return err
	}
	if end := c.work.ledger[c.last].owner; end != tail {
		return fmt.Errorf("the chain from the head ends at node %s, but the tail is node %s", c.env.Label(end), c.env.Label(tail))
	}
	// Only a node's last two entries can be new or newly linked. Finish reads the rest.
	return c.compare(2)
}

func (c *chain) onlyTail() (tail int, err error) {
	var tails []string
	for u := range c.env.N {
		if c.links(u).tail {
			tail, tails = u, append(tails, c.env.Label(u))
		}
	}
	switch len(tails) {
	case 0:
		return 0, errors.New("no node is the tail")
	case 1:
		return tail, nil
	case 2:
		return 0, fmt.Errorf("two tails: nodes %s and %s", tails[0], tails[1])
	}
	return 0, fmt.Errorf("%d tails, among them nodes %s", len(tails), strings.Join(tails[:3], ", "))
}

// extend follows successors from the end of the verified chain.
func (c *chain) extend(round int) error {
	for {
		owner := c.work.ledger[c.last].owner
		current, _ := c.links(owner).find(c.last)
		next := current.successor
		if current.request != c.last || next == none {
			return nil
		}
		if next <= headEntry || int(next) >= len(c.work.ledger) {
			return fmt.Errorf("node %s links to a request that nobody made", c.env.Label(owner))
		}
		if c.servedAt[next] >= 0 {
			return fmt.Errorf("%s is enqueued twice", c.describe(next))
		}
		nextOwner := c.work.ledger[next].owner
		e, ok := c.links(nextOwner).find(next)
		if !ok && c.patient {
			return nil
		}
		if !ok || int(e.predecessor) != owner && !c.blind {
			return fmt.Errorf("%s follows node %s, but its owner does not know that", c.describe(next), c.env.Label(owner))
		}
		c.verified[owner][len(c.verified[owner])-1].successor = next
		c.verified[nextOwner] = append(c.verified[nextOwner], entry{next, e.predecessor, none})
		c.predecessors[next] = owner
		c.last = next
		c.serve(next, round)
	}
}

func (c *chain) serve(q request, round int) {
	latency := round - c.work.ledger[q].issuedAt + 1
	c.servedAt[q] = round
	c.served, c.latencySum, c.latencyMax = c.served+1, c.latencySum+latency, max(c.latencyMax, latency)
	c.work.serve(q)
}

// compare holds the latest entries of every node to the verified chain.
func (c *chain) compare(latest int) error {
	for u, verified := range c.verified {
		entries, from := c.links(u).entries, max(0, len(verified)-latest)
		if len(entries) > len(verified) {
			return fmt.Errorf("node %s holds an entry that is not on the chain from the head", c.env.Label(u))
		}
		if len(entries) < len(verified) || !slices.Equal(entries[from:], verified[from:]) {
			return fmt.Errorf("node %s changed a link", c.env.Label(u))
		}
	}
	return nil
}

func (c *chain) describe(q request) string {
	return fmt.Sprintf("the request of node %s from round %d", c.env.Label(c.work.ledger[q].owner), c.work.ledger[q].issuedAt)
}

func (c *chain) leastUnserved() request {
	for int(c.oldest) < len(c.work.ledger) && (c.oldest == headEntry || c.servedAt[c.oldest] >= 0) {
		c.oldest++
	}
	return c.oldest
}
