// Package gossip spreads information by calls to random neighbours.
package gossip

import (
	"math"

	"github.com/rewire/rewire/sim"
)

// Params are the parameters of [Gossip].
type Params struct {
	Mode   string   `yaml:"mode" help:"who calls: the informed, the uninformed, or all" choices:"push pull push-pull"`
	Fanout int      `yaml:"fanout" help:"distinct neighbours that a node calls in a round" min:"1" max:"1000"`
	Source sim.Node `yaml:"source" help:"the node that starts with the rumour"`
}

// Gossip spreads one rumour, and never loses interest in it.
var Gossip = sim.NewPlugin("gossip", "one rumour, spread by calls to random neighbours",
	Params{Mode: "push", Fanout: 1}, newGossip)

// A node's whole state is who told it.
type node struct{ parent int32 }

const (
	uninformed = -2
	source     = -1
)

// A message is one bit: the rumour, or a request for it.
type message bool

const rumour, request message = true, false

func (m message) String() string {
	if m == rumour {
		return "the rumour"
	}
	return "a request"
}

func (x *node) push(int) (message, int) {
	if x.parent == uninformed {
		return rumour, sim.Silent
	}
	return rumour, 1
}

func (x *node) pull(int) (message, int) {
	if x.parent != uninformed {
		return request, sim.Silent
	}
	return request, 1
}

func (x *node) pushOrPull(int) (message, int) { return x.parent != uninformed, 1 }

func (x *node) answer(m message) (message, int) {
	if m == request && x.parent != uninformed {
		return rumour, 1
	}
	return rumour, sim.Silent
}

func (x *node) receive(_, from int, m message) {
	if m == rumour && x.parent == uninformed {
		x.parent = int32(from)
	}
}

func newGossip(env *sim.Env, p Params) (*sim.Protocol, error) {
	nodes := sim.Spawn(env, func(u int) node {
		if u == int(p.Source) {
			return node{source}
		}
		return node{uninformed}
	})
	informed := sim.Until(env, func(u int) bool { return nodes[u].parent != uninformed })
	return &sim.Protocol{
		Nodes: sim.Calls(p.Fanout, func(r *sim.CallRound[message]) {
			switch p.Mode {
			case "push":
				sim.Exchange(r, nodes, (*node).push, nil, (*node).receive, nil)
			case "pull":
				sim.Exchange(r, nodes, (*node).pull, (*node).answer, (*node).receive, nil)
			default:
				sim.Exchange(r, nodes, (*node).pushOrPull, (*node).answer, (*node).receive, nil)
			}
		}),
		Observer: informed,
		Budget:   1,
		Limit:    limit(env),
		Bound:    p.expectedRounds(env),
		View:     informed.View(),
		Display:  informed.Display("uninformed", "informed"),
		Metrics:  []sim.Metric{informed.Count("informed")},
		NodeValues: []sim.NodeValue{
			informed.DoneAt("informed_at"),
			{Name: "parent", IsNode: true, Value: func(u int) int { return int(nodes[u].parent) }},
		},
	}, nil
}

// limit allows for the star, where pushing takes n ln n rounds. The complete
// graph gets less, since a round there may cost millions of messages.
func limit(env *sim.Env) int {
	if env.Complete {
		return 100 * sim.Width(env.N)
	}
	return 10*env.N*sim.Width(env.N) + 1000
}

// expectedRounds is the leading terms of the mean on the complete graph.
func (p Params) expectedRounds(env *sim.Env) sim.Bound {
	n := float64(env.N)
	switch {
	case !env.Complete || p.Fanout != 1:
		return sim.Bound{}
	case p.Mode == "push":
		return sim.Bound{Formula: "log₂ n + ln n", Rounds: math.Log2(n) + math.Log(n)}
	case p.Mode == "pull":
		return sim.Bound{Formula: "log₂ n + log₂ ln n", Rounds: math.Log2(n) + math.Log2(math.Log(n))}
	}
	return sim.Bound{Formula: "log₃ n + log₂ ln n", Rounds: math.Log(n)/math.Log(3) + math.Log2(math.Log(n))}
}
