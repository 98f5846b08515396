package sim_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rewire/rewire/adversary"
	"github.com/rewire/rewire/algorithms/flood"
	"github.com/rewire/rewire/algorithms/gossip"
	"github.com/rewire/rewire/algorithms/swim"
	"github.com/rewire/rewire/internal/simtest"
	"github.com/rewire/rewire/sim"
)

var path = adversary.Static.With(adversary.StaticParams{Graph: "path"})

func algorithm(build func(*sim.Env) *sim.Protocol) sim.Algorithm {
	return sim.NewPlugin("test", "", struct{}{}, func(env *sim.Env, _ struct{}) (*sim.Protocol, error) {
		protocol := build(env)
		if protocol.Observer == nil {
			protocol.Observer = sim.Until(env, func(int) bool { return false })
		}
		return protocol, nil
	})
}

// sending returns broadcast nodes whose messages have the sizes that send gives.
func sending(env *sim.Env, send func(u, round int) int) sim.Nodes {
	nodes := sim.Spawn(env, func(u int) int { return u })
	return sim.Broadcast(func(r *sim.Round[int]) {
		sim.Step(r, nodes, func(u *int, round int) (int, int) { return 0, send(*u, round) }, func(*int, int, int, int) {}, nil)
	})
}

func TestTheOrderOfARoundFollowsTheAdversarysPower(t *testing.T) {
	for power, want := range map[sim.Power]string{
		sim.Oblivious:        "input, graph(progress false, messages false), send 0, send 1, 1 hears 0, 0 hears 1, update 0, update 1, ",
		sim.WeaklyAdaptive:   "input, graph(progress true, messages false), send 0, send 1, 1 hears 0, 0 hears 1, update 0, update 1, ",
		sim.StronglyAdaptive: "input, send 0, send 1, graph(progress true, messages true), 1 hears 0, 0 hears 1, update 0, update 1, ",
	} {
		var log strings.Builder
		say := func(format string, args ...any) { fmt.Fprintf(&log, format+", ", args...) }
		simtest.RunOK(t, sim.Config{
			N: 2, Duration: sim.Rounds(1),
			Adversary: sim.NewPlugin("", "", struct{}{}, func(*sim.Env, struct{}) (*sim.Topology, error) {
				return &sim.Topology{Power: power, Rewire: func(_ int, g *sim.Graph, view sim.View) {
					say("graph(progress %t, messages %t)", view.Progress != nil, view.Sends != nil)
					g.Add(0, 1)
				}}, nil
			}),
			Algorithm: algorithm(func(*sim.Env) *sim.Protocol {
				return &sim.Protocol{
					Inputs: func(int) { say("input") }, View: sim.View{Progress: func(int) int { return 0 }},
					Nodes: sim.Broadcast(func(r *sim.Round[int]) {
						sim.Step(r, []int{0, 1},
							func(u *int, _ int) (int, int) { say("send %d", *u); return 0, 1 },
							func(u *int, _, from, _ int) { say("%d hears %d", *u, from) },
							func(u *int, _ int) { say("update %d", *u) })
					}),
				}
			}),
		})
		if log.String() != want {
			t.Errorf("power %d:\n got %s\nwant %s", power, &log, want)
		}
	}
}

func TestBrokenAlgorithmsAreCaught(t *testing.T) {
	for want, build := range map[string]func(*sim.Env) *sim.Protocol{
		"violation: round 2: node 1 sent 3 bits, outside the budget of 2": func(env *sim.Env) *sim.Protocol {
			return &sim.Protocol{Budget: 2, Nodes: sending(env, func(u, round int) int { return u + round })}
		},
		"violation: round 0: node 0 sent -1 bits": func(env *sim.Env) *sim.Protocol {
			return &sim.Protocol{Nodes: sending(env, func(int, int) int { return -1 })}
		},
		"error: round 3: panic in engine_test.go": func(env *sim.Env) *sim.Protocol {
			return &sim.Protocol{Nodes: sending(env, func(_, round int) int { return 1 / (3 - round) })}
		},
		"violation: node 0 was done, and at the end no longer is": func(env *sim.Env) *sim.Protocol {
			now := 0
			return &sim.Protocol{
				Nodes:    sending(env, func(_, round int) int { now = round; return 1 }),
				Observer: sim.Until(env, func(u int) bool { return u == 0 && now == 1 }),
			}
		},
		"incomplete: the limit was reached": func(env *sim.Env) *sim.Protocol {
			return &sim.Protocol{Nodes: sending(env, func(int, int) int { return 1 })}
		},
	} {
		result := simtest.Run(t, sim.Config{N: 2, Adversary: path, Algorithm: algorithm(build)})
		if got := fmt.Sprintf("%s: %s", result.Status, result.Detail); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMismatchesAreRefusedWithTheReason(t *testing.T) {
	strong := sim.NewPlugin("peek", "", struct{}{}, func(*sim.Env, struct{}) (*sim.Topology, error) {
		return &sim.Topology{Power: sim.StronglyAdaptive, Rewire: func(int, *sim.Graph, sim.View) {}}, nil
	})
	viewless := algorithm(func(env *sim.Env) *sim.Protocol { return &sim.Protocol{Nodes: sending(env, nil)} })
	slow := sim.Network{Latency: sim.Latency{Mean: sim.Rounds(2)}}
	for want, config := range map[string]sim.Config{
		"gossip's nodes read their neighbours":    {N: 4, Algorithm: gossip.Gossip, Adversary: strong},
		"which test does not show":                {N: 4, Algorithm: viewless, Adversary: adversary.Frontier},
		"flood's broadcasts arrive within":        {N: 4, Algorithm: flood.Flood, Adversary: path, Network: slow},
		"the complete graph on 1000000 nodes":     {N: 1e6, Algorithm: flood.Flood, Adversary: adversary.Static},
		"so the scenario needs a duration":        {N: 4, Algorithm: swim.SWIM, Adversary: path},
		"algorithm.source: there is no node 4":    {N: 4, Algorithm: flood.Flood.With(flood.Params{Source: 4}), Adversary: path},
		"a repeating fault needs an end":          {N: 4, Algorithm: flood.Flood, Adversary: path, Faults: []sim.Fault{{Kind: "crash", Count: new(1), Every: sim.Rounds(2)}}},
		"5 nodes are wanted, but only 4 are left": {N: 4, Algorithm: flood.Flood, Adversary: path, Faults: []sim.Fault{{Kind: "crash", Count: new(5)}}},
	} {
		if _, err := sim.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// watched wraps an adversary, to see its graphs and to forbid skipping.
func watched(inner sim.Adversary, skippable bool, see func(round int, g *sim.Graph)) sim.Adversary {
	return sim.NewPlugin("watched", "", struct{}{}, func(env *sim.Env, _ struct{}) (*sim.Topology, error) {
		topology, err := inner.Build(env)
		rewire := topology.Rewire
		topology.Skippable, topology.Rewire = skippable, func(round int, g *sim.Graph, view sim.View) {
			rewire(round, g, view)
			see(round, g)
		}
		return topology, err
	})
}

func TestTwoAlgorithmsMeetTheSameGraphs(t *testing.T) {
	var logs [2]strings.Builder
	for i, a := range []sim.Algorithm{flood.Min, gossip.Gossip} {
		simtest.RunOK(t, sim.Config{N: 9, Seed: 5, Algorithm: a, Duration: sim.Rounds(10), Network: sim.Network{Loss: 0.3 * float64(i)},
			Adversary: watched(adversary.RandomTree, false, func(_ int, g *sim.Graph) { fmt.Fprintln(&logs[i], g.Edges()) })})
	}
	if logs[0].Len() == 0 || logs[0].String() != logs[1].String() {
		t.Errorf("graphs differ:\n%s\n%s", &logs[0], &logs[1])
	}
}

func TestSkippingIdleRoundsChangesNothing(t *testing.T) {
	for _, interval := range []int{1, 3, 40} {
		var results [2]sim.Result
		var asked [2]int
		for i := range results {
			inner := adversary.RandomPath.With(adversary.RandomParams{Interval: interval, ExtraEdges: interval % 2})
			results[i] = simtest.RunOK(t, sim.Config{
				N: 8, Algorithm: swim.SWIM, Network: sim.Network{Loss: 0.05}, Faults: []sim.Fault{{Kind: "crash", Count: new(1), At: sim.Rounds(777)}},
				Adversary: watched(inner, i == 1, func(int, *sim.Graph) { asked[i]++ }),
			})
		}
		if !reflect.DeepEqual(results[0], results[1]) || asked[1]*4 > asked[0] {
			t.Errorf("interval %d, asked for %v graphs:\n%+v\n%+v", interval, asked, results[0], results[1])
		}
	}
}

func TestCurveIsExactAtItsStride(t *testing.T) {
	r, curve, values := sim.Rand(1), sim.Curve{}, make([]float64, 10_000)
	for round := range values {
		if values[round] = values[max(0, round-1)]; r.Chance(0.3) {
			values[round] = r.Float64()
		}
		curve.Add(round, values[round])
	}
	if len(curve.Rounds) > sim.MaxCurvePoints || len(curve.Rounds) < sim.MaxCurvePoints/4 {
		t.Fatalf("%d points", len(curve.Rounds))
	}
	for i, round := range curve.Rounds {
		if round%curve.Stride != 0 || curve.Values[i] != values[min(round, len(values)-1)] {
			t.Errorf("round %d has %v", round, curve.Values[i])
		}
	}
}
