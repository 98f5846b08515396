// Package batch runs a plan on all cores, and records each run as it finishes.
package batch

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/rewire/rewire/internal/scenario"
	"github.com/rewire/rewire/internal/store"
	"github.com/rewire/rewire/sim"
)

// Task is one run of a plan.
type Task struct{ Point, Trial int32 }

// Pending returns the runs that the journal lacks, in plan order.
func Pending(folder *store.Folder) (tasks []Task) {
	for i, point := range folder.Points {
		for trial := range point.Trials {
			if !folder.Has(point, trial) {
				tasks = append(tasks, Task{int32(i), int32(trial)})
			}
		}
	}
	return tasks
}

// Options say how to run.
type Options struct {
	Jobs int
	// Advance is told, from any goroutine, of each share of a run that is done.
	Advance func(task Task, share float64, finished bool)
}

// Run makes the given runs. It stops early only when the context ends or the journal cannot be written.
func Run(ctx context.Context, plan *scenario.Plan, folder *store.Folder, tasks []Task, options Options) error {
	var mutex sync.Mutex
	next := func() (task Task, ok bool) {
		mutex.Lock()
		defer mutex.Unlock()
		if ok = len(tasks) > 0; ok {
			task, tasks = tasks[0], tasks[1:]
		}
		return task, ok
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(options.Jobs, len(tasks)) {
		group.Go(func() error {
			for task, ok := next(); ok; task, ok = next() {
				done := 0.0
				run, err := Record(ctx, plan.Config(int(task.Point), int(task.Trial)), plan.RecordNodes, func(s *sim.Simulation) {
					s.Tick = func(share float64) {
						options.Advance(task, share-done, false)
						done = share
					}
				})
				if err != nil {
					return err
				}
				if err := folder.Append(plan.Points[task.Point], int(task.Trial), run); err != nil {
					return err
				}
				options.Advance(task, 1-done, true)
			}
			return nil
		})
	}
	return group.Wait()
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
