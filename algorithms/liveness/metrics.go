package liveness

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rewire/rewire/sim"
)

// auditedPairs bounds the work of the final audit.
const auditedPairs = 1 << 18

// Finish implements [sim.Observer]. It reads tables directly, for the crashed
// nodes and as many others as it can afford, and holds the running counts to them.
func (o *Observer) Finish() error {
	budget := auditedPairs
	for _, crashed := range []bool{true, false} {
		for v, s := range o.subjects {
			if (s.crash != never) != crashed || budget <= 0 {
				continue
			}
			budget -= len(o.subjects)
			held := 0
			for u := range o.subjects {
				if u != v && o.subjects[u].live && o.belief(u, v) != Absent {
					held++
				}
			}
			if held != int(s.held) {
				return fmt.Errorf("%d tables hold node %s, but the changes that nodes reported add up to %d", held, o.env.Label(v), s.held)
			}
		}
	}
	return nil
}

// Protocol returns a failure detector's protocol, with the metrics that all share.
func (o *Observer) Protocol(nodes sim.Nodes) *sim.Protocol {
	protocol := &sim.Protocol{
		Nodes: nodes, Observer: o, Faulted: o.faulted,
		View:    sim.View{Progress: o.progress},
		Display: sim.Display{Node: o.appearance},
		Metrics: slices.Concat(o.detectionMetrics(), o.mistakeMetrics(), o.loadMetrics()),
		Gauges: []sim.Metric{
			o.perView("crashed_suspected", func() int { return o.ofDown.suspected }),
			o.perView("crashed_declared", o.declared),
			o.perView("live_suspected", func() int { return o.ofLive.suspected }),
			o.perView("live_missing", o.missing),
		},
		GaugeAxis: sim.Axis{Label: "nodes, in the mean view"},
		NodeValues: []sim.NodeValue{
			o.perNode("false_suspicions", func(a *accusations) int { return a.suspicions }),
			o.perNode("false_deaths", func(a *accusations) int { return a.deaths }),
			o.perNode("falsely_declared_dead", func(a *accusations) int { return a.deathsSuffered }),
		},
	}
	if !o.detects {
		protocol.Endless = "no node crashes, and a failure detector completes only by detecting a crash"
	}
	return protocol
}

// progress ranks a watcher by how far it has come with the latest crash.
func (o *Observer) progress(u int) int {
	if len(o.crashes) == 0 {
		return 0
	}
	return [...]int{Alive: 0, Suspect: 1, Absent: 2}[o.belief(u, o.latestCrashed)]
}

// appearance points from a watcher to its suspects.
func (o *Observer) appearance(u int) sim.Appearance {
	look, stale := sim.Appearance{State: "right about everyone"}, false
	var dropped []string
	for v, s := range o.subjects {
		switch belief := o.belief(u, v); {
		case v == u:
		case belief == Suspect:
			look.Arrows = append(look.Arrows, v)
		case belief == Absent && s.live:
			dropped = append(dropped, o.env.Label(v))
		case belief == Alive && !s.live:
			stale = true
		}
	}
	switch {
	case len(dropped) > 0:
		look.State, look.Detail = "lacks a live node", strings.Join(dropped[:min(len(dropped), 8)], ", ")
	case len(look.Arrows) > 0:
		look.State = "has a suspect"
	case stale:
		look.State = "trusts a dead node"
	}
	return look
}

func (o *Observer) detectionMetrics() []sim.Metric {
	seconds := func(rounds int) float64 { return o.env.Seconds(float64(rounds)) }
	overCrashes := func(name string, step func(crash) int, unit func(rounds int) float64) sim.Metric {
		return sim.Metric{Name: name, Value: func() float64 {
			sum, count := 0.0, 0.0
			for _, c := range o.crashes {
				if step(c) != never {
					sum, count = sum+unit(step(c)-c.at), count+1
				}
			}
			return sum / count // none without a detected crash
		}}
	}
	since := func(name string, from, to *int, unit func(int) float64) sim.Metric {
		return sim.Metric{Name: name, Value: func() float64 {
			if *to == never || o.env.Truth.LatestChange() == never {
				return sim.None()
			}
			return unit(*to - *from)
		}}
	}
	return []sim.Metric{
		overCrashes("first_suspect_s", func(c crash) int { return c.firstSuspect }, seconds),
		headline(overCrashes("first_dead_s", func(c crash) int { return c.firstDead }, seconds), "crash to first verdict (s)"),
		overCrashes("all_dead_s", func(c crash) int { return c.allDead }, seconds),
		{Name: "spread_s", Value: o.spread},
		{Name: "dead_p50_s", Value: func() float64 { return o.delayQuantile(0.5) }},
		{Name: "dead_p99_s", Value: func() float64 { return o.delayQuantile(0.99) }},
		overCrashes("first_probe_period", func(c crash) int { return c.firstProbe }, func(rounds int) float64 { return float64(rounds/o.period + 1) }),
		since("periods", &o.lastCrash, &o.completedAt, func(rounds int) float64 { return float64(rounds) / float64(o.period) }),
		since("agree_s", &o.lastFault, &o.agreedAt, seconds),
		{Name: "crashes", Value: func() float64 { return float64(len(o.crashes)) }},
		{Name: "undetected", Value: func() (count float64) {
			for _, c := range o.crashes {
				if c.allDead == never {
					count++
				}
			}
			return count
		}},
	}
}

// spread is the mean time from the first verdict on a crash to the last.
func (o *Observer) spread() float64 {
	rounds, count := 0, 0
	for _, c := range o.crashes {
		if c.allDead != never && c.firstDead != never {
			rounds, count = rounds+c.allDead-c.firstDead, count+1
		}
	}
	return o.env.Seconds(float64(rounds)) / float64(count) // none without such a crash
}

// delayQuantile is taken over every verdict of a watcher on a crash. Verdicts
// still to come count as later than all, so a quantile among them has no value.
func (o *Observer) delayQuantile(p float64) float64 {
	total := 0
	for _, count := range o.delays {
		total += count
	}
	for _, s := range o.subjects {
		if s.crash != never {
			total += int(s.held)
		}
	}
	seen := 0
	for _, delay := range slices.Sorted(maps.Keys(o.delays)) {
		if seen += o.delays[delay]; float64(seen) >= p*float64(total) {
			return o.env.Seconds(float64(delay))
		}
	}
	return sim.None()
}

func (o *Observer) mistakeMetrics() []sim.Metric {
	sum := func(name string, healthyOnly bool, part func(*accusations) int) sim.Metric {
		return sim.Metric{Name: name, Value: func() float64 {
			total := 0
			for u, a := range o.accusations {
				if !healthyOnly || !o.env.Truth.Afflicted(u) {
					total += part(a)
				}
			}
			return float64(total)
		}}
	}
	falseDeaths := sum("false_deaths", false, func(a *accusations) int { return a.deaths })
	falseDeaths.Exposure = "node_hours"
	return []sim.Metric{
		headline(sum("false_suspicions", false, func(a *accusations) int { return a.suspicions }), "false suspicions"),
		headline(falseDeaths, "false deaths"),
		sum("false_deaths_of_healthy", true, func(a *accusations) int { return a.deathsSuffered }),
		sum("false_deaths_by_healthy", true, func(a *accusations) int { return a.deaths }),
		sum("accusers", false, func(a *accusations) int { return min(1, a.deaths) }),
		{Name: "missing_pairs", Value: func() float64 { return float64(o.missing()) }},
	}
}

func (o *Observer) loadMetrics() []sim.Metric {
	nodeSeconds := func() float64 { return o.env.Seconds(float64(o.liveRoundsBefore(o.env.Truth.Rounds()))) }
	return []sim.Metric{
		{Name: "packets_per_node_s", Headline: "packets per node per second", Value: func() float64 { return float64(o.packets) / nodeSeconds() }},
		{Name: "bytes_per_node_s", Value: func() float64 { return float64(o.bytes) / nodeSeconds() }},
		{Name: "node_hours", Value: func() float64 { return nodeSeconds() / 3600 }},
	}
}

// perView returns a gauge: the mean number of some kind of entry in a live node's table.
func (o *Observer) perView(name string, pairs func() int) sim.Metric {
	return sim.Metric{Name: name, Value: func() float64 { return float64(pairs()) / float64(max(1, o.live)) }}
}

func (o *Observer) perNode(name string, part func(*accusations) int) sim.NodeValue {
	return sim.NodeValue{Name: name, Value: func(u int) int {
		if a := o.accusations[u]; a != nil {
			return part(a)
		}
		return 0
	}}
}

func headline(metric sim.Metric, label string) sim.Metric {
	metric.Headline = label
	return metric
}
