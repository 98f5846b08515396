package gossip

import (
	"fmt"
	"math"

	"github.com/rewire/rewire/sim"
)

// PushSumParams are the parameters of [PushSum].
type PushSumParams struct {
	Values  string  `yaml:"values" help:"what the nodes start with: their UIDs, uniform numbers below 1, or 1 at node 0 alone" choices:"uid random peak"`
	Epsilon float64 `yaml:"epsilon" help:"the run is complete when all estimates agree to within this share of the average" min:"1e-13" max:"1"`
}

// PushSum is Kempe, Dobra and Gehrke's averaging: each round a node gives half its mass to a random peer.
var PushSum = sim.NewPlugin("push-sum", "the average of all nodes' values, by halving and passing on mass",
	PushSumParams{Values: "uid", Epsilon: 1e-6}, newPushSum)

// mass is a node's state, and also its message. Its estimate is sum/weight.
type mass struct{ Sum, Weight float64 }

// leastWeight is where a node stops halving, short of underflow.
const leastWeight = 1e-200

func (x *mass) give(int) (mass, int) {
	if x.Weight < leastWeight {
		return mass{}, 128
	}
	x.Sum, x.Weight = x.Sum/2, x.Weight/2
	return *x, 128
}

func (x *mass) take(_, _ int, m mass) { x.Sum, x.Weight = x.Sum+m.Sum, x.Weight+m.Weight }

// averages compares the estimates with the true average, and weighs all the mass there is.
type averages struct {
	env                 *sim.Env
	nodes               []mass
	epsilon             float64
	start               mass
	average             float64
	error, left, spread float64
	firstSpread         float64
}

func (a *averages) Look(rounds int) (sim.Reading, error) {
	var total mass
	low, high, truth := math.Inf(1), math.Inf(-1), a.env.Truth
	for u, x := range a.nodes {
		if truth.State(u) == sim.Down {
			continue
		}
		total.take(0, 0, x)
		if estimate := x.Sum / x.Weight; estimate < low || estimate > high {
			low, high = min(low, estimate), max(high, estimate)
		}
	}
	a.error, a.spread = max(high-a.average, a.average-low)/a.average, (high-low)/a.average
	if a.left = total.Weight / a.start.Weight; rounds == 0 {
		a.firstSpread = a.spread
	}
	if truth.Undisturbed() {
		const rounding = 1e-8
		if math.Abs(a.left-1) > rounding || math.Abs(total.Sum/a.start.Sum-1) > rounding {
			return sim.Reading{}, fmt.Errorf("mass is not conserved: the nodes hold %v, and began with %v", total, a.start)
		}
		a.left = 1
	}
	if a.spread <= a.epsilon && truth.Live() > 0 {
		return sim.Reading{Progress: 1, Complete: true}, nil
	}
	// Progress is counted in digits of agreement.
	return sim.Reading{Progress: max(0, math.Log(a.spread/a.firstSpread)/math.Log(a.epsilon/a.firstSpread))}, nil
}

func (a *averages) Finish() error { return nil }

func newPushSum(env *sim.Env, p PushSumParams) (*sim.Protocol, error) {
	nodes := sim.Spawn(env, func(u int) mass {
		switch r := env.Rand.Fork(u); {
		case p.Values == "uid":
			return mass{float64(u), 1}
		case p.Values == "random":
			return mass{r.Float64(), 1}
		case u == 0:
			return mass{1, 1}
		}
		return mass{0, 1}
	})
	observer := &averages{env: env, nodes: nodes, epsilon: p.Epsilon}
	for _, x := range nodes {
		observer.start.take(0, 0, x)
	}
	observer.average = observer.start.Sum / observer.start.Weight
	relativeError := sim.Metric{Name: "relative_error", Headline: "largest relative error", Value: func() float64 { return observer.error }}
	massLeft := sim.Metric{Name: "mass", Headline: "share of the mass that is left", Value: func() float64 { return observer.left }}
	protocol := &sim.Protocol{
		Nodes:    sim.Calls(1, func(r *sim.CallRound[mass]) { sim.Exchange(r, nodes, (*mass).give, nil, (*mass).take, nil) }),
		Observer: observer, Budget: 128, FaultFree: true, Limit: 2000 + 50*env.N*env.N,
		Metrics: []sim.Metric{relativeError, massLeft}, Gauges: []sim.Metric{relativeError, massLeft},
		GaugeAxis: sim.Axis{Label: "share", Log: true},
		// Lining nodes up by estimate makes them mix slowly.
		View: sim.View{Progress: func(u int) int { return int(nodes[u].Sum / nodes[u].Weight / observer.average * 1e9) }},
		Display: sim.Display{Node: func(u int) sim.Appearance {
			estimate, look := nodes[u].Sum/nodes[u].Weight, sim.Appearance{State: "within 1%"}
			if look.Detail = fmt.Sprintf("%.6g", estimate); math.Abs(estimate/observer.average-1) > 0.01 {
				look.State = map[bool]string{true: "too high", false: "too low"}[estimate > observer.average]
			}
			return look
		}},
	}
	if env.Complete {
		protocol.Limit = 2000
	}
	return protocol, nil
}
