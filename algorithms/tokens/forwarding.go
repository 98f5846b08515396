package tokens

import (
	"fmt"

	"github.com/bits-and-blooms/bitset"

	"github.com/rewire/rewire/algorithms/internal/pipeline"
	"github.com/rewire/rewire/sim"
)

// forwarder stores and forwards whole tokens. The strategies differ in which it sends.
type forwarder struct {
	known  bitset.BitSet
	count  int
	saying int32
	*forwardingRules

	list          []int32 // random: the known tokens
	rand          sim.Rand
	pipeline.Sets // pipelined: the tokens not yet dropped
}

// forwardingRules is what every node knows: the parameters, and what the round number implies.
type forwardingRules struct {
	pipeline.Schedule
	bits              int
	listed, pipelined bool
	phaseToken        int32
	periodEnd         int
}

func (x *forwarder) say(token int32) (int32, int) {
	if x.saying = token; token == pipeline.None {
		return token, sim.Silent
	}
	return token, x.bits
}

func (x *forwarder) SendPhased(int) (int32, int) {
	if x.known.Test(uint(x.phaseToken)) {
		return x.say(x.phaseToken)
	}
	return x.say(pipeline.None)
}

func (x *forwarder) SendPipelined(int) (int32, int) { return x.say(x.TakeUnsent()) }

func (x *forwarder) SendRandom(int) (int32, int) {
	if len(x.list) == 0 {
		return x.say(pipeline.None)
	}
	return x.say(x.list[x.rand.IntN(len(x.list))])
}

func (x *forwarder) Receive(_, _ int, token int32) {
	if !x.known.Test(uint(token)) {
		x.learn(token)
	}
}

func (x *forwarder) learn(token int32) {
	x.known.Set(uint(token))
	x.count++
	if x.listed {
		x.list = append(x.list, token)
	} else if x.pipelined {
		x.Learn(token)
	}
}

// EndPeriod drops each batch after its cycle, since everyone then has it.
func (x *forwarder) EndPeriod(round int) {
	if round != x.periodEnd {
		return
	}
	for dropped := 0; (round+1)%x.Cycle == 0 && dropped < x.T && x.Least() != pipeline.None; dropped++ {
		x.Drop(x.Least())
	}
	x.NewPeriod()
}

func (r *run) forwarding(p Params) *sim.Protocol {
	env := r.env
	rules := &forwardingRules{bits: sim.Width(r.k) + payloadBits, listed: p.Strategy == "random", pipelined: p.Strategy == "pipelined"}
	setsOf := func(int) pipeline.Sets { return pipeline.Sets{} }
	if rules.pipelined {
		rules.Schedule, setsOf = pipeline.NewSchedule(env, p.T), pipeline.NewSets(env.N, r.k)
	}
	width := (r.k + 63) / 64
	block := make([]uint64, env.N*width)
	nodes := sim.Spawn(env, func(u int) forwarder {
		x := forwarder{known: *bitset.From(block[u*width:][:width]).ClearAll(), forwardingRules: rules, rand: env.NodeRand(u), Sets: setsOf(u)}
		for token := range r.k {
			if r.holds(u, token) {
				x.learn(int32(token))
			}
		}
		return x
	})
	r.learned = func(u int) int { return nodes[u].count }
	knows := func(u, token int) bool { return nodes[u].known.Test(uint(token)) }
	protocol := &sim.Protocol{
		Budget: rules.bits,
		View: sim.View{Tokens: r.k, Knows: knows, Teaches: func(u, v int) bool {
			return nodes[u].saying != pipeline.None && !knows(v, int(nodes[u].saying))
		}},
		Display: sim.Display{Message: func(token any) string { return fmt.Sprint("token ", token) }},
	}
	switch p.Strategy {
	case "phased":
		protocol.Nodes = sim.Broadcast(func(r *sim.Round[int32]) { sim.Step(r, nodes, (*forwarder).SendPhased, (*forwarder).Receive, nil) })
		protocol.Inputs = func(round int) { rules.phaseToken = int32(round / env.N % r.k) }
		protocol.Bound = sim.Bound{Formula: "nk", Rounds: float64(env.N) * float64(r.k)}
	case "pipelined":
		protocol.Nodes = sim.Broadcast(func(r *sim.Round[int32]) {
			sim.Step(r, nodes, (*forwarder).SendPipelined, (*forwarder).Receive, (*forwarder).EndPeriod)
		})
		protocol.Inputs = func(round int) { rules.periodEnd = rules.PeriodEnd(round) }
		protocol.Bound = sim.Bound{Formula: "2T ceil(k/T) ceil(n/T)", Rounds: rules.Rounds(r.k)}
	default:
		protocol.Nodes = sim.Broadcast(func(r *sim.Round[int32]) { sim.Step(r, nodes, (*forwarder).SendRandom, (*forwarder).Receive, nil) })
	}
	return protocol
}
