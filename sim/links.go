package sim

import "github.com/bits-and-blooms/bitset"

// linkRule is a fault that acts on messages, end to end, as they are sent.
type linkRule struct {
	nodes, peers *bitset.BitSet
	in, out      bool

	severs bool    // nothing passes, reliable or not
	loss   float64 // of unreliable messages
	delay  int
	holds  bool // messages wait for the rule to end

	length, began int
}

func newLinkRule(env *Env, f Fault, nodes []Node) *linkRule {
	rule := &linkRule{
		nodes: nodeSet(env.N, nodes), peers: nodeSet(env.N, f.Peers),
		in: f.Direction != "out", out: f.Direction != "in",
		severs: f.Kind == "partition" || f.Kind == "cut", loss: f.Rate,
		delay: env.Rounds(f.Delay), holds: f.Kind == "slow" && f.Delay.IsZero(),
		length: env.Rounds(f.For),
	}
	if nodes == nil {
		rule.nodes.SetAll()
	}
	if f.Peers == nil {
		rule.peers.SetAll()
	}
	rule.peers.InPlaceDifference(nodeSet(env.N, f.Except))
	if f.Kind == "partition" {
		rule.peers.InPlaceDifference(rule.nodes)
	}
	return rule
}

func (l *linkRule) strikes(from, to uint) bool {
	return l.out && l.nodes.Test(from) && l.peers.Test(to) || l.in && l.nodes.Test(to) && l.peers.Test(from)
}

// obstruct returns the extra rounds that faults hold a message up, if they let it pass.
func (t *Truth) obstruct(round, from, to int, reliable bool, r *Rand) (delay int, ok bool) {
	held := 0
	for _, rule := range t.rules {
		switch {
		case !rule.strikes(uint(from), uint(to)):
		case rule.severs, rule.loss > 0 && !reliable && r.Chance(rule.loss):
			return 0, false
		case rule.holds:
			held = max(held, rule.began+rule.length-round)
		default:
			delay += rule.delay
		}
	}
	return held + delay, true
}
