// Package batch runs a plan on all cores, and records each run as it finishes.
package batch

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Task is one run of a plan.
type Task struct{ Point, Trial int32 }

// Options say how to run.
type Options struct {
	Jobs int
	// Memory, if above 0, holds runs back while their estimates add up to more bytes than this.
	Memory int
	// FailFast ends the batch with [ErrFailedFast] at the first run that it returns true for.
	FailFast func(store.Point, *store.Run) bool
	// Advance is told, from any goroutine, of each share of a run that is done.
	Advance func(task Task, share float64, finished bool)
}

// ErrFailedFast is the end of a batch at its first broken run.
var ErrFailedFast = errors.New("stopped at the first failure")

// Run makes the given runs, and records each as it finishes.
func Run(ctx context.Context, plan *scenario.Plan, folder *store.Folder, tasks []Task, options Options) error {
	b := batch{plan, folder, options, semaphore.NewWeighted(int64(options.Memory))}
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(options.Jobs, len(tasks)) {
		group.Go(func() (err error) {
			for next := taken.Add(1); err == nil && int(next) <= len(tasks); next = taken.Add(1) {
				err = b.run(ctx, tasks[next-1])
			}
			return err
		})
	}
	return group.Wait()
}

type batch struct {
	plan   *scenario.Plan
	folder *store.Folder
	Options
	memory *semaphore.Weighted
}

func (b batch) run(ctx context.Context, task Task) error {
	need := int64(min(b.plan.Memory[task.Point], b.Memory)) // a run too large for the machine goes alone
	if err := b.memory.Acquire(ctx, need); err != nil {
		return err
	}
	defer b.memory.Release(need)
	point, done := b.plan.Points[task.Point], 0.0
	run, err := Record(ctx, b.plan.Config(int(task.Point), int(task.Trial)), b.plan.RecordNodes, func(s *sim.Simulation) {
		s.Tick = func(share float64) {
			b.Advance(task, share-done, false)
			done = share
		}
	})
	if err == nil {
		err = b.folder.Append(point, int(task.Trial), run)
	}
	if err != nil {
		return err
	}
	if b.Advance(task, 1-done, true); b.FailFast != nil && b.FailFast(point, &run) {
		return ErrFailedFast
	}
	return nil
}

// Record makes one run, after prepare has seen it. The only error is the context's.
func Record(ctx context.Context, config sim.Config, withNodes bool, prepare func(*sim.Simulation)) (store.Run, error) {
	simulation, err := sim.New(config)
	if err != nil {
		return store.Run{Seed: config.Seed, Status: sim.Error, Detail: err.Error()}, ctx.Err()
	}
	simulation.KeepNodeValues = withNodes
	prepare(simulation)
	result, err := simulation.Run(ctx)
	run := store.Run{
		Seed: config.Seed, Status: result.Status, Rounds: result.Rounds, Detail: result.Detail, Curves: result.Curves,
		Messages: result.Messages, Deliveries: result.Deliveries, Bits: result.Bits, Metrics: result.Metrics,
	}
	if result.CompletedAt >= 0 {
		run.CompletedAt = &result.CompletedAt
	}
	for _, column := range simulation.Protocol().NodeValues {
		if values := result.NodeValues[column.Name]; values != nil {
			run.Nodes, run.Labels = append(run.Nodes, store.NodeColumn{Name: column.Name, IsNode: column.IsNode, Values: values}), config.Labels
		}
	}
	return run, err
}
