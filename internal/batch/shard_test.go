package batch

import (
	"slices"
	"testing"

	"github.com/rewire/rewire/internal/store"
)

func TestShardsSplitEveryRunOnceAndEvenly(t *testing.T) {
	m := &store.Manifest{}
	for n := 16; n <= 4096; n *= 2 {
		m.Points = append(m.Points, store.Point{N: n, Trials: 20}, store.Point{N: n, Trials: 15})
	}
	seen, costs := map[Task]int{}, make([]float64, 7)
	for i := range costs {
		m.Shard = store.Shard{Index: i, Count: len(costs)}
		for _, task := range Tasks(m) {
			n := float64(m.Points[task.Point].N)
			seen[task]++
			costs[i] += n * n * n
		}
	}
	for task, count := range seen {
		if count != 1 {
			t.Errorf("%v is in %d shards", task, count)
		}
	}
	if len(seen) != m.Runs() || slices.Max(costs) > 1.01*slices.Min(costs) {
		t.Errorf("%d of %d runs, at cubic costs of %v", len(seen), m.Runs(), costs)
	}
}
