package membership

import (
	"fmt"
	"slices"

	"github.com/rewire/rewire/algorithms/liveness"
	"github.com/rewire/rewire/sim"
)

// Params are the parameters of [Membership].
type Params struct {
	Watching
	Seeds []sim.Node `yaml:"seeds" help:"the nodes that everyone knows from the start" default:"the first three nodes"`
}

// Membership spreads heartbeat counters in gossiped tables, choosing peers and exchanging digests as Cassandra does.
var Membership = sim.NewPlugin("membership", "gossiped tables of heartbeat counters, as in Cassandra, judged by a timeout or by phi",
	Params{Watching: defaultWatching}, newMembership)

// version is a generation, then a heartbeat counter, then a bit for "has left". The highest wins, and 0 is unknown.
type version uint64

const (
	generationStep version = 1 << 40
	counterStep    version = 2
	leftBit        version = 1
)

// Sizes on the wire: an address, a generation and a counter, and a little more for a state.
const headerBytes, digestBytes, stateBytes = 8, 12, 16

type step uint8

const (
	syn  step = iota // the sender's digest
	ack              // the states that the other lacks, and a list of those wanted
	ack2             // the wanted states
)

type entry struct {
	node    int32
	version version
}

type exchange struct {
	step   step
	digest []version
	states []entry
	wanted []int32
}

func (e *exchange) String() string {
	return fmt.Sprintf("%s with %d states, wanting %d", [...]string{"SYN", "ACK", "ACK2"}[e.step], len(e.states), len(e.wanted))
}

type port = sim.Port[*exchange]

type gossipRules struct {
	seeds []sim.Node
	spare []*exchange // finished exchanges, whose buffers are used again
}

type gossiper struct {
	watch
	*gossipRules
	generation      version
	versions        []version
	known, departed int // other nodes in its table, and those of them that have left
}

func (x *gossiper) Start(p *port) {
	p.After(x.begin(p.Round(), p.Rand()), sim.Timer{})
	x.versions, x.known = make([]version, p.N()), x.live
	for v, alive := range x.alive {
		if alive {
			x.versions[v] = generationStep
		}
	}
	x.versions[x.id] = x.generation
}

func (x *gossiper) Leave(*port) { x.versions[x.id] |= leftBit }

// Wake is one gossip round: beat, talk to up to three peers, and judge everyone.
func (x *gossiper) Wake(p *port, timer sim.Timer) {
	p.After(x.interval, timer)
	x.versions[x.id] += counterStep
	r, unreachable, toSeed := p.Rand(), x.known-x.departed-x.live, false
	if x.live > 0 {
		peer := x.draw(p, true)
		toSeed = slices.Contains(x.seeds, sim.Node(peer))
		x.open(p, peer)
	}
	if r.IntN(x.live+1) < unreachable {
		x.open(p, x.draw(p, false))
	}
	if (!toSeed || x.live < len(x.seeds)) && (x.live == 0 || r.IntN(x.live+unreachable) < len(x.seeds)) {
		if seed := int(x.seeds[r.IntN(len(x.seeds))]); seed != x.id {
			x.open(p, seed)
		}
	}
	if now := int64(p.Round()); x.bank.Attend(now) {
		for v, alive := range x.alive {
			if alive && x.bank.Overdue(v, now) {
				x.convict(p.Round(), v)
			}
		}
	}
}

// draw returns a random live or unreachable peer, of which there must be one.
func (x *gossiper) draw(p *port, alive bool) int {
	for {
		if v := p.Rand().Other(p.N(), x.id); x.alive[v] == alive && x.versions[v] != 0 && x.versions[v]&leftBit == 0 {
			return v
		}
	}
}

func (x *gossiper) open(p *port, peer int) {
	e := &exchange{}
	if last := len(x.spare) - 1; last >= 0 {
		e, x.spare = x.spare[last], x.spare[:last]
	}
	*e = exchange{syn, append(e.digest[:0], x.versions...), e.states[:0], e.wanted[:0]}
	x.send(p, peer, e, (x.known+1)*digestBytes)
}

func (x *gossiper) send(p *port, to int, e *exchange, bytes int) {
	x.observer.Sent(headerBytes + bytes)
	p.Send(to, e, 8*(headerBytes+bytes))
}

// Receive turns the message into its own reply, since nobody else holds it.
func (x *gossiper) Receive(p *port, from int, message **exchange) {
	e := *message
	for _, state := range e.states {
		x.bank.Warm(int(state.node))
	}
	for _, state := range e.states {
		x.merge(p.Round(), int(state.node), state.version)
	}
	e.states = e.states[:0]
	switch e.step {
	case syn:
		for v, theirs := range e.digest {
			if ours := x.versions[v]; ours > theirs {
				e.states = append(e.states, entry{int32(v), ours})
			} else if ours < theirs {
				e.wanted = append(e.wanted, int32(v))
			}
		}
	case ack:
		for _, v := range e.wanted {
			e.states = append(e.states, entry{v, x.versions[v]})
		}
		e.wanted = e.wanted[:0]
	case ack2:
		x.spare = append(x.spare, e)
		return
	}
	e.step++
	x.send(p, from, e, len(e.states)*stateBytes+len(e.wanted)*digestBytes)
}

func (x *gossiper) merge(round, v int, theirs version) {
	ours := x.versions[v]
	if theirs <= ours || v == x.id {
		return
	}
	if x.versions[v] = theirs; ours == 0 {
		x.known++
	}
	if x.departed += int(theirs&leftBit) - int(ours&leftBit); theirs&leftBit != 0 {
		x.drop(round, v)
	} else {
		x.hear(round, v, theirs/generationStep > ours/generationStep)
	}
}

func newMembership(env *sim.Env, p Params) (*sim.Protocol, error) {
	var nodes []gossiper
	c, err := p.cluster(env, func(u, v int) liveness.Belief { return nodes[u].belief(v) })
	if err != nil {
		return nil, err
	}
	rules := &gossipRules{seeds: p.Seeds}
	if len(p.Seeds) == 0 {
		rules.seeds = []sim.Node{0, 1, 2}[:min(3, env.N)]
	}
	nodes = sim.Spawn(env, func(u int) gossiper {
		x := gossiper{watch: watch{cluster: c, id: u, joining: nodes != nil}, gossipRules: rules, generation: generationStep}
		if x.joining {
			x.generation += nodes[u].generation
		}
		return x
	})
	protocol := c.observer.Protocol(sim.Events(nodes, sim.Handlers[gossiper, *exchange]{
		Start: (*gossiper).Start, Receive: (*gossiper).Receive, Wake: (*gossiper).Wake, Leave: (*gossiper).Leave,
	}))
	protocol.Limit, protocol.Bytes = p.limit(c), p.bytes(env.N)
	return protocol, nil
}
