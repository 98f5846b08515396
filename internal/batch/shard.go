package batch

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/rewire/rewire/internal/store"
)

// Tasks returns the runs of a manifest's shard, in plan order. Runs are dealt out
// largest n first, each to the shard with the least n so far. So every shard has
// its share of each size, however steeply cost grows.
func Tasks(m *store.Manifest) (tasks []Task) {
	for i, point := range m.Points {
		for trial := range point.Trials {
			tasks = append(tasks, Task{int32(i), int32(trial)})
		}
	}
	if m.Shard.Count == 0 {
		return tasks
	}
	size := func(task Task) int { return m.Points[task.Point].N }
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(size(b), size(a)) })
	shards := make(loads, min(m.Shard.Count, len(tasks)))
	for i := range shards {
		shards[i].shard = i
	}
	tasks = slices.DeleteFunc(tasks, func(task Task) bool {
		shard := shards[0].shard
		shards[0].work += size(task)
		heap.Fix(shards, 0)
		return shard != m.Shard.Index
	})
	slices.SortFunc(tasks, func(a, b Task) int { return cmp.Or(cmp.Compare(a.Point, b.Point), cmp.Compare(a.Trial, b.Trial)) })
	return tasks
}

// Pending returns the runs that a folder's journal lacks.
func Pending(folder *store.Folder) []Task {
	return slices.DeleteFunc(Tasks(folder.Manifest), func(task Task) bool { return folder.Has(folder.Points[task.Point], int(task.Trial)) })
}

// loads is a heap of shards that never changes in size.
type loads []struct{ work, shard int }

func (l loads) Len() int           { return len(l) }
func (l loads) Less(i, j int) bool { return cmp.Or(l[i].work-l[j].work, l[i].shard-l[j].shard) < 0 }
func (l loads) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }
func (l loads) Push(any)           {}
func (l loads) Pop() any           { return nil }
