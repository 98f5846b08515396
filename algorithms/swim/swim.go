package swim

import (
	"math/bits"

	"github.com/rewire/rewire/algorithms/liveness"
	"github.com/rewire/rewire/sim"
)

// SWIM detects failures by probing, and spreads what it finds as rumours.
var SWIM = sim.NewPlugin("swim", "SWIM membership: as published, with Lifeguard, or as hashicorp/memberlist runs it",
	Preset("lan"), func(env *sim.Env, p Params) (*sim.Protocol, error) { return newSWIM(env, p, false) })

// maxJoinEntries bounds joins times n: a joiner queues a rumour for every member.
const maxJoinEntries = 1e9

// foldPeriods is how often, in protocol periods, tables that agree are folded together.
const foldPeriods = 4

// cluster is what the nodes share: their settings, and the memory that their tables and packets live in.
type cluster struct {
	timing
	tables
	sizes         sizes
	observer      *liveness.Observer
	orderSpan     int // the power of two that holds all UIDs
	randomTargets bool

	suspicions      []suspicion
	accusers        []int32 // maxAccusers for each suspicion
	spareSuspicions []int
	fetched         uint32 // keeps the compiler from dropping reads that are made only to warm the cache
	arena           []rumour
	scratch         []queued
	chosen          []int
}

// allocate returns room for a packet's rumours, cut from a larger block.
func (c *cluster) allocate(count int) []rumour {
	if len(c.arena) < count {
		c.arena = make([]rumour, 1024)
	}
	rumours := c.arena[:count:count]
	c.arena = c.arena[count:]
	return rumours
}

func (c *cluster) check(env *sim.Env) error {
	largest := max(c.sizes.alive+c.sizes.carrier[ack], 2*c.sizes.carrier[pingRequest]) + 16
	switch {
	case c.timeout >= c.period:
		return sim.Invalid("probe_timeout", "%v must be shorter than probe_interval, %v", c.ProbeTimeout, c.ProbeInterval)
	case c.UDPBufferSize < largest:
		return sim.Invalid("udp_buffer_size", "names and metadata of this length need at least %d bytes", largest)
	case c.Seeds != nil && len(c.Seeds) == 0:
		return sim.Invalid("seeds", "the list is empty")
	case env.Truth.Pending(sim.Started)*env.N > maxJoinEntries:
		return sim.Invalid("preset", "joins and restarts times n are above the limit of %.0e", maxJoinEntries)
	}
	return nil
}

func newSWIM(env *sim.Env, p Params, unshared bool) (*sim.Protocol, error) {
	n, isLive := env.N, func(u int) bool { return env.Truth.State(u) != sim.Down }
	c := &cluster{
		timing: newTiming(env, p), sizes: newSizes(p), orderSpan: 1 << bits.Len(uint(n-1)), randomTargets: p.Targets == "random",
		tables:  newTables(n, isLive),
		scratch: make([]queued, p.MaxUpdates), chosen: make([]int, max(p.GossipNodes, p.IndirectChecks, 1)),
	}
	if err := c.check(env); err != nil {
		return nil, err
	}
	if c.Seeds == nil {
		c.Seeds = []sim.Node{0, 1, 2}[:min(3, n)]
	}
	c.unshared = unshared
	for u := 0; unshared && u < n; u++ {
		c.private[u] = append([]record(nil), c.base...)
	}
	c.observer = liveness.New(env, c.period, func(u, subject int) liveness.Belief { return c.get(u, subject).status.belief() })

	var nodes []node
	nodes = sim.Spawn(env, func(u int) node {
		x := node{cluster: c, id: u, size: env.Truth.Live(), members: env.Truth.Live() - 1}
		if nodes != nil {
			x.joining, x.generation = true, nodes[u].generation+1
		}
		return x
	})
	protocol := c.observer.Protocol(sim.Events(nodes, sim.Handlers[node, message]{
		Start: (*node).Start, Receive: (*node).Receive, Wake: (*node).Wake, Leave: (*node).Leave,
	}))
	protocol.Observer = &folder{Observer: c.observer, cluster: c, isLive: isLive}
	protocol.Display.Message = func(m any) string { return m.(message).describe(env) }
	// Every node holds a record, a timer and a rumour for each node in dispute.
	troubled := min(n, 1+env.Truth.Pending(sim.Crashed)+env.Truth.Pending(sim.Started)+env.Truth.AfflictedCount())
	protocol.Bytes = n * (300 + 250*troubled)
	// A node that misses a rumour learns by push/pull, or else by its own probe.
	protocol.Limit = 4*c.suspicionTimeout(n, 0) + 100*c.period + 4*c.pushPullPeriod(n)
	if c.pushPullEvery == 0 {
		protocol.Limit += 4 * n * c.period
	}
	return protocol, nil
}

// folder tidies the shared tables between rounds. It stands with the observer
// because it must know which tables belong to live nodes.
type folder struct {
	*liveness.Observer
	cluster *cluster
	isLive  func(u int) bool
	due     int
}

func (f *folder) Look(rounds int) (sim.Reading, error) {
	if rounds >= f.due {
		f.cluster.fold(f.isLive)
		f.due = rounds + foldPeriods*f.cluster.period
	}
	return f.Observer.Look(rounds)
}
