// Package flood spreads values by broadcasting them in every round.
package flood

import "github.com/rewire/rewire/sim"

// Params are the parameters of [Flood].
type Params struct {
	Source sim.Node `yaml:"source" help:"the node that starts with the token"`
}

// Flood spreads one token: every node that has it sends it.
var Flood = sim.NewPlugin("flood", "every node that has the token broadcasts it", Params{}, newFlood)

type node struct {
	informed bool
	parent   int32
}

// token carries no more than its arrival.
type token struct{}

func (token) String() string { return "the token" }

func (x *node) Send(int) (token, int) {
	if !x.informed {
		return token{}, sim.Silent
	}
	return token{}, 1
}

func (x *node) Receive(_, from int, _ token) {
	if !x.informed {
		x.informed, x.parent = true, int32(from)
	}
}

func newFlood(env *sim.Env, p Params) (*sim.Protocol, error) {
	nodes := sim.Spawn(env, func(u int) node { return node{informed: u == int(p.Source), parent: -1} })
	informed := sim.Until(env, func(u int) bool { return nodes[u].informed })
	return &sim.Protocol{
		Nodes:    sim.Broadcast(func(r *sim.Round[token]) { sim.Step(r, nodes, (*node).Send, (*node).Receive, nil) }),
		Observer: informed,
		Budget:   1,
		Limit:    limit(env),
		Bound:    bound(env),
		View:     informed.View(),
		Display:  informed.Display("uninformed", "informed"),
		Metrics:  []sim.Metric{informed.Count("informed")},
		NodeValues: []sim.NodeValue{
			informed.DoneAt("informed_at"),
			{Name: "parent", IsNode: true, Value: func(u int) int { return int(nodes[u].parent) }},
		},
	}, nil
}

// bound holds on any 1-interval connected graph: in every round, some edge leaves the informed set.
func bound(env *sim.Env) sim.Bound {
	if env.Interval == 0 {
		return sim.Bound{}
	}
	return sim.Bound{Formula: "n − 1", Rounds: float64(env.N - 1)}
}

func limit(env *sim.Env) int { return 20*env.N + 10_000 }
