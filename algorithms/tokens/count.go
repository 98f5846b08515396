package tokens

import (
	"fmt"
	"math"

	"github.com/rewire/rewire/sim"
)

// Count has nodes that do not know n find it. For a guess k = 1, 2, 4, ... they
// form committees of at most k, and then verify that there is only one.
var Count = sim.NewPlugin("count", "nodes that do not know n count themselves, by electing and verifying committees", struct{}{}, newCount)

type phase int

const (
	polling   phase = iota // k-1 rounds: who is the least node without a committee?
	inviting               // k-1 rounds: a leader invites that node
	verifying              // k rounds, after k turns of the other two
)

const (
	nobody  = math.MaxInt32
	dissent = -1
)

// clock is what the round number tells every node. It does not involve n.
type clock struct {
	guess, turn int
	phase       phase
	end         int // the last round of the phase
}

func (c clock) next() clock {
	switch {
	case c.phase == polling:
		c.phase = inviting
	case c.phase == inviting && c.turn+1 == c.guess:
		c.phase = verifying
		c.end++
	case c.phase == inviting:
		c.phase, c.turn = polling, c.turn+1
	default:
		c.phase, c.turn, c.guess = polling, 0, 2*c.guess
	}
	c.end += c.guess - 1
	return c
}

// pair is a poll (least), an invitation (leader, invited) or a roll call (committee, size).
type pair struct{ first, second int32 }

func (p pair) key() int64 { return int64(p.first)<<32 | int64(p.second) }

type counter struct {
	saying pair
	*countRules
	id, leader, committee int32
	invited               int32 // by this node, as a leader
	count                 int32 // its output, once it has halted
}

type countRules struct {
	clock
	bits [3]int
}

func (x *counter) Send(int) (pair, int) {
	if x.saying.first == nobody {
		return x.saying, sim.Silent
	}
	return x.saying, x.bits[x.phase]
}

func (x *counter) Receive(_, _ int, heard pair) {
	if heard != x.saying {
		x.hear(heard)
	}
}

func (x *counter) hear(heard pair) {
	switch {
	case x.count > 0:
	case x.phase != verifying && heard.key() < x.saying.key():
		x.saying = heard
	case x.phase == verifying && heard.first != x.saying.first:
		x.saying = pair{first: dissent}
	case x.phase == verifying:
		x.saying.second = max(x.saying.second, heard.second)
	}
}

func (x *counter) Update(round int) {
	if round == x.end && x.count == 0 {
		x.endPhase()
	}
}

func (x *counter) endPhase() {
	heard := x.saying
	x.saying = pair{first: nobody}
	switch x.phase {
	case polling:
		if x.leader = min(x.leader, heard.first); x.leader == x.id && heard.first != nobody {
			x.saying = pair{x.id, heard.first}
			x.invited++
		}
		return
	case inviting:
		if heard.first != nobody && heard.second == x.id {
			x.committee = heard.first
		}
	case verifying:
		if heard.first != dissent {
			x.count = heard.second
			return
		}
		x.leader, x.committee, x.invited = x.id, nobody, 0
	}
	switch {
	case x.next().phase != verifying && x.committee == nobody:
		x.saying = pair{first: x.id}
	case x.next().phase != verifying:
	case x.committee == nobody || x.committee == x.id:
		x.saying = pair{x.id, max(1, x.invited)}
	default:
		x.saying = pair{first: x.committee}
	}
}

func newCount(env *sim.Env, _ struct{}) (*sim.Protocol, error) {
	uid := sim.Width(env.N + 1)
	// With a guess of 1 each node is its own committee, so the run opens with verification.
	rules := &countRules{clock{guess: 1, phase: verifying}, [...]int{polling: uid, inviting: 2 * uid, verifying: 2 * uid}}
	nodes := sim.Spawn(env, func(u int) counter {
		return counter{saying: pair{int32(u), 1}, countRules: rules, id: int32(u), committee: nobody}
	})
	halted := sim.Until(env, func(u int) bool { return nodes[u].count > 0 })
	last := rules.clock
	for last.phase != verifying || last.guess < env.N {
		last = clock{guess: 2 * last.guess, phase: verifying, end: last.end + 4*last.guess*(2*last.guess-1) + 2*last.guess}
	}
	return &sim.Protocol{
		Nodes:    sim.Broadcast(func(r *sim.Round[pair]) { sim.Step(r, nodes, (*counter).Send, (*counter).Receive, (*counter).Update) }),
		Observer: countObserver{halted, env, nodes},
		Inputs: func(round int) {
			if round > rules.end {
				rules.clock = rules.next()
			}
		},
		Budget: 2 * uid, Limit: 5 * (last.end + 1), FaultFree: true,
		Bound: sim.Bound{Formula: "Σ (2k² − k), k = 1, 2, 4, … to n", Rounds: float64(last.end + 1)},
		View:  sim.View{Progress: func(u int) int { return -int(min(nodes[u].saying.first, int32(env.N))) }},
		Metrics: []sim.Metric{{Name: "count", Headline: "count", Value: func() float64 {
			if nodes[0].count == 0 {
				return sim.None()
			}
			return float64(nodes[0].count)
		}}},
		NodeValues: []sim.NodeValue{{Name: "count", Value: func(u int) int {
			if nodes[u].count == 0 {
				return -1
			}
			return int(nodes[u].count)
		}}},
		Display: sim.Display{Node: func(u int) sim.Appearance { return nodes[u].appearance(env) }},
	}, nil
}

func (x *counter) appearance(env *sim.Env) sim.Appearance {
	switch {
	case x.count > 0:
		return sim.Appearance{State: "halted", Detail: fmt.Sprint("counts ", x.count)}
	case x.committee == nobody:
		return sim.Appearance{State: "without a committee"}
	}
	return sim.Appearance{State: "in a committee", Detail: "led by " + env.Label(int(x.committee)), Arrows: []int{int(x.committee)}}
}

type countObserver struct {
	*sim.Coverage
	env   *sim.Env
	nodes []counter
}

// Look checks outputs as they appear, which is at the end of a verification.
func (o countObserver) Look(rounds int) (sim.Reading, error) {
	reading, err := sim.Reading{}, error(nil)
	clock := o.nodes[0].clock
	if verified := clock.phase == verifying && rounds == clock.end+1; verified || rounds == 0 || len(o.env.Truth.Changes()) > 0 || o.nodes[0].count > 0 {
		for u := range o.nodes {
			if count := int(o.nodes[u].count); count > 0 && count != o.env.N {
				return reading, fmt.Errorf("node %s counts %d nodes, not %d", o.env.Label(u), count, o.env.N)
			}
		}
		reading, err = o.Coverage.Look(rounds)
	}
	return reading, err
}
