// Package tokens holds the algorithms of Kuhn, Lynch and Oshman for dynamic
// networks, dissemination of k tokens and counting, and their randomised rivals.
package tokens

import (
	"fmt"

	"github.com/rewire/rewire/sim"
)

// Params are the parameters of [Tokens].
type Params struct {
	Strategy string `yaml:"strategy" help:"one token a phase; T a cycle; a random known token; or a random sum over GF(2)" choices:"phased pipelined random coded"`
	K        *int   `yaml:"k" help:"the number of tokens" min:"1" max:"1e6" default:"n"`
	Start    string `yaml:"start" help:"token i starts at node i mod n; all at node 0; or also at each other node with chance 3/4" choices:"spread single dense"`
	T        *int   `yaml:"T" help:"the size of a batch" min:"1" max:"1e7" when:"strategy=pipelined" default:"half the promise, within 1..n"`
}

// Tokens brings k tokens to every node, with room for one in each message.
var Tokens = sim.NewPlugin("tokens", "k tokens to every node, one a message: by phases, pipelining, chance or network coding",
	Params{Strategy: "phased", Start: "spread"}, newTokens)

const (
	payloadBits = 64
	// maxStateBits bounds the memory of all nodes together.
	maxStateBits = 1 << 35
)

// run is what every strategy starts from, and what it must show of its nodes.
type run struct {
	env     *sim.Env
	k       int
	holds   func(u, token int) bool // at the start
	learned func(u int) int
	audit   func() error // at the end; may be nil
}

func newTokens(env *sim.Env, p Params) (*sim.Protocol, error) {
	r := &run{env: env, k: env.N}
	if p.K != nil {
		r.k = *p.K
	}
	bitsEach := map[string]int{"phased": 1, "pipelined": 3, "random": 33, "coded": r.k + 2*payloadBits}[p.Strategy]
	if float64(env.N)*float64(r.k)*float64(bitsEach) > maxStateBits {
		return nil, sim.Invalid("k", "%d nodes with %d tokens each need more than the limit of %d GiB", env.N, r.k, maxStateBits>>33)
	}
	r.holds = func(u, token int) bool {
		if p.Start == "single" {
			return u == 0
		}
		return token%env.N == u || p.Start == "dense" && env.Rand.Fork(u).Fork(token)%4 > 0
	}
	var protocol *sim.Protocol
	if p.Strategy == "coded" {
		protocol = r.coded()
	} else {
		protocol = r.forwarding(p)
	}
	informed := sim.Until(env, func(u int) bool { return r.learned(u) == r.k })
	protocol.Observer = observer{informed, r}
	protocol.Limit, protocol.FaultFree = 10*env.N*r.k+1000, p.Strategy == "phased" || p.Strategy == "pipelined"
	protocol.View.Progress = r.learned
	protocol.Metrics = []sim.Metric{informed.Count("informed"), {Name: "known_share", Value: r.knownShare}}
	protocol.NodeValues = []sim.NodeValue{informed.DoneAt("informed_at"), {Name: "known", Value: r.learned}}
	protocol.Display.Node = func(u int) sim.Appearance {
		quarters := [...]string{"under a quarter", "under half", "under three quarters", "nearly all", "all tokens"}
		return sim.Appearance{State: quarters[4*r.learned(u)/r.k], Detail: fmt.Sprint(r.learned(u), " of ", r.k)}
	}
	return protocol, nil
}

func (r *run) knownShare() float64 {
	known := 0
	for u := range r.env.N {
		if r.env.Truth.State(u) != sim.Down {
			known += r.learned(u)
		}
	}
	return float64(known) / float64(r.k*max(1, r.env.Truth.Live()))
}

// observer counts progress in tokens, where whole nodes would show nothing until the end.
type observer struct {
	*sim.Coverage
	run *run
}

func (o observer) Look(rounds int) (sim.Reading, error) {
	reading, err := o.Coverage.Look(rounds)
	reading.Progress = o.run.knownShare()
	return reading, err
}

func (o observer) Finish() error {
	if err := o.Coverage.Finish(); err != nil || o.run.audit == nil {
		return err
	}
	return o.run.audit()
}
