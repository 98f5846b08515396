package gossip

import (
	"fmt"

	"github.com/rewire/rewire/sim"
)

// AntiEntropyParams are the parameters of [AntiEntropy].
type AntiEntropyParams struct {
	Exchange   string  `yaml:"exchange" help:"pull a peer's whole state, or send a digest and get only what is newer" choices:"whole digest"`
	Items      int     `yaml:"items" help:"the items that every node holds" min:"1" max:"1e7"`
	ValueBytes int     `yaml:"value_bytes" help:"the size of an item's value" min:"0" max:"1e6"`
	Updates    int     `yaml:"updates" help:"how many writes there are, each to a random item at a random node" min:"1" max:"1e9"`
	UpdateRate float64 `yaml:"update_rate" help:"writes in a round, over all nodes" min:"1e-6" max:"1e7"`
}

// AntiEntropy keeps replicas of versioned items in step: each round, every node pulls from a random peer.
var AntiEntropy = sim.NewPlugin("anti-entropy", "replicas of many versioned items under continuing updates: whole states against digests",
	AntiEntropyParams{Exchange: "digest", Items: 100, ValueBytes: 100, Updates: 100, UpdateRate: 1}, newAntiEntropy)

const (
	headerBytes = 4
	entryBytes  = 12 // a 4-byte key and an 8-byte version
	maxCopies   = 300_000_000
)

// replica is the version of each item. Writes are numbered, and the latest wins.
type replica []int32

type versioned struct{ item, version int32 }

// parcel is a request, with or without a digest, or a reply with items.
type parcel struct {
	digest replica
	items  []versioned
}

func (p parcel) String() string {
	return fmt.Sprintf("a digest of %d and %d items", len(p.digest), len(p.items))
}

type replication struct {
	AntiEntropyParams
	digests bool
	arena   []versioned // this round's replies
}

// request may share the node's own versions, since nothing is received until every request is answered.
func (r *replication) request(x *replica, _ int) (parcel, int) {
	if !r.digests {
		return parcel{}, 8 * headerBytes
	}
	return parcel{digest: *x}, 8 * (headerBytes + len(*x)*entryBytes)
}

func (r *replication) reply(x *replica, request parcel) (parcel, int) {
	first := len(r.arena)
	for item, version := range *x {
		if request.digest == nil || version > request.digest[item] {
			r.arena = append(r.arena, versioned{int32(item), version})
		}
	}
	items := r.arena[first:]
	if len(items) == 0 {
		return parcel{}, sim.Silent
	}
	return parcel{items: items}, 8 * (headerBytes + len(items)*(entryBytes+r.ValueBytes))
}

func (x *replica) merge(_, _ int, reply parcel) {
	for _, entry := range reply.items {
		(*x)[entry.item] = max((*x)[entry.item], entry.version)
	}
}

// freshness makes the writes, and counts the copies that lack the latest of each item.
type freshness struct {
	env     *sim.Env
	p       AntiEntropyParams
	nodes   []replica
	latest  replica
	written int

	stale, staleSum float64
	samples         int
}

func (f *freshness) write(round int) {
	for due := min(f.p.Updates, 1+int(float64(round+1)*f.p.UpdateRate-1e-9)); f.written < due; {
		f.written++
		u, item := f.env.Rand.IntN(f.env.N), f.env.Rand.IntN(f.p.Items)
		if f.env.Truth.State(u) == sim.Up {
			f.nodes[u][item], f.latest[item] = int32(f.written), int32(f.written)
		}
	}
}

func (f *freshness) staleAt(u int) (stale int) {
	for item, version := range f.nodes[u] {
		if version < f.latest[item] {
			stale++
		}
	}
	return stale
}

func (f *freshness) Look(rounds int) (sim.Reading, error) {
	truth, stale := f.env.Truth, 0
	if len(truth.Changes()) > 0 { // a write may have died with its only holder
		clear(f.latest)
		for u, x := range f.nodes {
			for item := 0; truth.State(u) != sim.Down && item < len(x); item++ {
				f.latest[item] = max(f.latest[item], x[item])
			}
		}
	}
	for u := range f.nodes {
		if truth.State(u) != sim.Down {
			stale += f.staleAt(u)
		}
	}
	if f.stale = float64(stale) / float64(max(1, truth.Live())*f.p.Items); rounds > 0 {
		f.staleSum, f.samples = f.staleSum+f.stale, f.samples+1
	}
	return sim.Reading{Progress: float64(f.written) / float64(f.p.Updates) * (1 - f.stale), Complete: f.written == f.p.Updates && stale == 0}, nil
}

func (f *freshness) Finish() error { return nil }

func newAntiEntropy(env *sim.Env, p AntiEntropyParams) (*sim.Protocol, error) {
	if env.N*p.Items > maxCopies {
		return nil, sim.Invalid("items", "n times items is above the limit of %d", maxCopies)
	}
	nodes := sim.Spawn(env, func(int) replica { return make(replica, p.Items) })
	rules := &replication{AntiEntropyParams: p, digests: p.Exchange == "digest"}
	observer := &freshness{env: env, p: p, nodes: nodes, latest: make(replica, p.Items)}
	return &sim.Protocol{
		Nodes: sim.Calls(1, func(r *sim.CallRound[parcel]) {
			rules.arena = rules.arena[:0]
			sim.Exchange(r, nodes, rules.request, rules.reply, (*replica).merge, nil)
		}),
		Observer: observer, Inputs: observer.write, Limit: int(float64(p.Updates)/p.UpdateRate) + limit(env),
		View: sim.View{Progress: func(u int) int { return -observer.staleAt(u) }},
		Metrics: []sim.Metric{
			{Name: "bytes_per_node_round", Headline: "bytes per node per round", Value: func() float64 {
				return float64(env.Truth.Bits()) / 8 / float64(env.N) / float64(env.Truth.Rounds())
			}},
			{Name: "stale_share", Value: func() float64 { return observer.staleSum / float64(observer.samples) }},
		},
		Gauges:    []sim.Metric{{Name: "stale", Value: func() float64 { return observer.stale }}},
		GaugeAxis: sim.Axis{Label: "share of copies"},
		Display: sim.Display{Node: func(u int) sim.Appearance {
			if stale := observer.staleAt(u); stale > 0 {
				return sim.Appearance{State: "stale", Detail: fmt.Sprint(stale, " items")}
			}
			return sim.Appearance{State: "fresh"}
		}},
	}, nil
}
