package gossip

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/rewire/rewire/sim"
)

// RumorParams are the parameters of [Rumor].
type RumorParams struct {
	Mode     string   `yaml:"mode" help:"spreaders call, or everyone calls and spreaders answer" choices:"push pull"`
	Feedback bool     `yaml:"feedback" help:"count only contacts with nodes that already knew"`
	Stop     string   `yaml:"stop" help:"lose interest after k counted rounds in a row, or with chance 1/k in each" choices:"counter coin"`
	K        int      `yaml:"k" help:"how persistent a spreader is" min:"1" max:"10000"`
	Source   sim.Node `yaml:"source" help:"the node that starts with the rumour"`
}

// Rumor is the rumour mongering of Demers et al. Spreaders lose interest, so a residue never hears.
var Rumor = sim.NewPlugin("rumor", "rumour mongering: spreaders lose interest, and a few nodes never hear",
	RumorParams{Mode: "push", Feedback: true, Stop: "counter", K: 2}, newRumor)

type stage uint8

const (
	susceptible stage = iota
	infective
	removed
)

// word is the rumour, or says whether its speaker had heard it when the round began.
type word uint8

const (
	update word = iota
	needed
	unneeded
)

func (w word) String() string { return [...]string{"the rumour", "had not heard", "had heard"}[w] }

type monger struct {
	stage    stage
	contacts uint8 // of this round: a bit for each kind of word
	counter  uint16
}

func (x *monger) state() word {
	if x.stage == susceptible {
		return needed
	}
	return unneeded
}

func (x *monger) receive(_, _ int, w word) { x.contacts |= 1 << (w & 7) }

type mongering struct {
	RumorParams
	pushes, counts bool
	coins          sim.Rand
	updatesSent    int
}

func (m *mongering) send(x *monger) (word, int) {
	if x.stage != infective {
		return update, sim.Silent
	}
	m.updatesSent++
	return update, 2
}

// endRound decides, from this round's contacts, whether a spreader loses interest.
func (m *mongering) endRound(x *monger) {
	contacts := x.contacts &^ (1 << update)
	switch {
	case x.stage == susceptible && x.contacts&(1<<update) != 0:
		x.stage = infective
	case x.stage != infective, contacts == 0:
	case m.Feedback && contacts&(1<<needed) != 0:
		x.counter = 0
	case m.counts:
		if x.counter++; int(x.counter) == m.K {
			x.stage = removed
		}
	case m.coins.IntN(m.K) == 0:
		x.stage = removed
	}
	x.contacts = 0
}

func (m *mongering) round(r *sim.CallRound[word], nodes []monger) {
	endRound := func(x *monger, _ int) { m.endRound(x) }
	switch {
	case !m.pushes:
		sim.Exchange(r, nodes, func(x *monger, _ int) (word, int) { return x.state(), 2 },
			func(x *monger, _ word) (word, int) { return m.send(x) }, (*monger).receive, endRound)
	case m.Feedback:
		sim.Exchange(r, nodes, func(x *monger, _ int) (word, int) { return m.send(x) },
			func(x *monger, _ word) (word, int) { return x.state(), 2 }, (*monger).receive, endRound)
	default: // blind: every push counts
		sim.Exchange(r, nodes, func(x *monger, _ int) (word, int) { x.contacts = 1 << unneeded; return m.send(x) }, nil, (*monger).receive, endRound)
	}
}

// epidemic follows the stage of each node. The run is complete when nobody spreads.
type epidemic struct {
	env              *sim.Env
	nodes            []monger
	open             *bitset.BitSet // the nodes that are not removed, and so can change
	seen             []stage        // removed for a node that is down
	counts           [removed + 1]int
	heard, sum, last int
}

func (e *epidemic) Look(rounds int) (sim.Reading, error) {
	truth := e.env.Truth
	if rounds == 0 {
		e.open, e.seen = bitset.New(uint(e.env.N)).SetAll(), make([]stage, e.env.N)
		e.counts[susceptible] = e.env.N
		for u := range e.nodes {
			e.see(u, 0)
		}
	}
	for _, change := range truth.Changes() {
		e.see(change.Node, rounds)
	}
	for u := range truth.Stepped(e.open) {
		if e.nodes[u].stage != e.seen[u] {
			e.see(u, rounds)
		}
	}
	return sim.Reading{Progress: 1 - e.residue(), Complete: e.counts[infective] == 0}, nil
}

func (e *epidemic) see(u, rounds int) {
	was, now := e.seen[u], e.nodes[u].stage
	if e.env.Truth.State(u) == sim.Down {
		now = removed
	} else if was == susceptible && now != susceptible && rounds > 0 {
		e.heard, e.sum, e.last = e.heard+1, e.sum+rounds, rounds
	}
	e.counts[was]--
	e.counts[now]++
	e.seen[u] = now
	e.open.SetTo(uint(u), now != removed)
}

func (e *epidemic) Finish() error { return nil }

func (e *epidemic) residue() float64 {
	return float64(e.counts[susceptible]) / float64(max(1, e.env.Truth.Live()))
}

func newRumor(env *sim.Env, p RumorParams) (*sim.Protocol, error) {
	nodes := sim.Spawn(env, func(u int) monger {
		if u == int(p.Source) {
			return monger{stage: infective}
		}
		return monger{}
	})
	rules := &mongering{RumorParams: p, pushes: p.Mode == "push", counts: p.Stop == "counter", coins: env.NodeRand(-2)}
	observer := &epidemic{env: env, nodes: nodes}
	return &sim.Protocol{
		Nodes:    sim.Calls(1, func(r *sim.CallRound[word]) { rules.round(r, nodes) }),
		Observer: observer, Budget: 2, Limit: p.K * (100*env.N + 1000),
		View: sim.View{Progress: func(u int) int { return int(min(nodes[u].stage, infective)) }},
		Metrics: []sim.Metric{
			{Name: "residue", Headline: "residue: the share that never hears", Value: observer.residue},
			{Name: "traffic", Headline: "rumours sent per node", Value: func() float64 { return float64(rules.updatesSent) / float64(env.N) }},
			{Name: "t_ave", Value: func() float64 { return float64(observer.sum) / float64(observer.heard) }},
			sim.Count("t_last", &observer.last),
		},
		NodeValues: []sim.NodeValue{{Name: "heard", Value: func(u int) int { return int(min(nodes[u].stage, infective)) }}},
		Display: sim.Display{Node: func(u int) sim.Appearance {
			return sim.Appearance{State: [...]string{"susceptible", "infective", "removed"}[nodes[u].stage]}
		}},
	}, nil
}
