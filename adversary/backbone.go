// Package adversary holds the built-in adversaries, and the parts that they
// share with users' own.
package adversary

import "github.com/rewire/rewire/sim"

// Promise is the parameter of an adversary that can keep any interval.
type Promise struct {
	Interval int `yaml:"interval" help:"the promise T: a new backbone every T rounds, overlapping the last" min:"1" max:"1e12"`
}

// Backbones returns a topology that keeps the promise of the given interval T.
// draw adds backbone number epoch, a connected spanning graph, to an empty g.
//
// Backbone j lives in rounds jT to (j+2)T-2. Without that overlap, a window that
// straddles a change would have almost no edge in common.
func Backbones(interval int, draw func(epoch int, g *sim.Graph, view sim.View)) *sim.Topology {
	return &sim.Topology{Interval: interval, Rewire: (&backbones{interval: interval, draw: draw, epoch: -1}).rewire}
}

type backbones struct {
	interval     int
	draw         func(epoch int, g *sim.Graph, view sim.View)
	older, newer sim.Graph
	epoch        int
	overlapping  bool
}

func (b *backbones) rewire(round int, g *sim.Graph, view sim.View) {
	if b.interval == 1 {
		g.Clear()
		b.draw(round, g, view)
		return
	}
	epoch, overlapping := round/b.interval, round%b.interval < b.interval-1
	if epoch == b.epoch && overlapping == b.overlapping {
		return
	}
	// After skipped rounds, both backbones may be new.
	for b.epoch = max(b.epoch, epoch-2); b.epoch < epoch; {
		b.epoch++
		b.older, b.newer = b.newer, b.older
		b.newer.Clear()
		b.draw(b.epoch, &b.newer, view)
	}
	b.overlapping = overlapping
	g.Clear()
	g.AddEdges(b.newer.Edges()...)
	if overlapping {
		g.AddEdges(b.older.Edges()...)
	}
}
