package flood

import (
	"fmt"

	"github.com/rewire/rewire/sim"
)

// Min elects the least UID: every node sends the least that it has seen.
var Min = sim.NewPlugin("min-flood", "every node broadcasts the least UID it has seen, every round", struct{}{}, newMin)

type minNode struct{ least, uidBits int32 }

func (x *minNode) Send(int) (int32, int)       { return x.least, int(x.uidBits) }
func (x *minNode) Receive(_, _ int, uid int32) { x.least = min(x.least, uid) }

func newMin(env *sim.Env, _ struct{}) (*sim.Protocol, error) {
	uidBits := sim.Width(env.N)
	nodes := sim.Spawn(env, func(u int) minNode { return minNode{int32(u), int32(uidBits)} })
	informed := sim.Until(env, func(u int) bool { return nodes[u].least == 0 })
	return &sim.Protocol{
		Nodes:    sim.Broadcast(func(r *sim.Round[int32]) { sim.Step(r, nodes, (*minNode).Send, (*minNode).Receive, nil) }),
		Observer: informed,
		Budget:   uidBits,
		Limit:    limit(env),
		Bound:    bound(env),
		View:     sim.View{Progress: func(u int) int { return -int(nodes[u].least) }},
		Display: sim.Display{Node: func(u int) sim.Appearance {
			look := informed.Display("has a greater UID", "has the least UID").Node(u)
			look.Detail = fmt.Sprint(nodes[u].least)
			return look
		}},
		Metrics:    []sim.Metric{informed.Count("informed")},
		NodeValues: []sim.NodeValue{informed.DoneAt("informed_at")},
	}, nil
}
