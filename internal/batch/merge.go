package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/rewire/rewire/internal/store"
)

// CheckShards names every shard that is missing, repeated, foreign or unfinished.
func CheckShards(shards []*store.Folder) error {
	// The plan that most of them share is the one that the others are foreign to.
	votes, first := map[string]int{}, shards[0]
	kind := func(f *store.Folder) string { return fmt.Sprint(f.Points[0].ID, f.Runs(), f.Build, f.Shard.Count) }
	for _, f := range shards {
		if votes[kind(f)]++; votes[kind(f)] > votes[kind(first)] {
			first = f
		}
	}
	var problems []error
	holders := map[int]string{}
	for _, f := range shards {
		difference := cmp.Or(f.Lacks(first.Manifest), first.Lacks(f.Manifest))
		switch other, repeated := holders[f.Shard.Index]; {
		case difference != "":
			problems = append(problems, fmt.Errorf("%s is foreign to %s: %s", f.Dir, first.Dir, difference))
		case f.Shard.Count != first.Shard.Count:
			problems = append(problems, fmt.Errorf("%s is foreign: it is %v, and %s is %v", f.Dir, f.Shard, first.Dir, first.Shard))
		case repeated:
			problems = append(problems, fmt.Errorf("%v is repeated: in %s and in %s", f.Shard, other, f.Dir))
		default:
			if holders[f.Shard.Index] = f.Dir; len(Pending(f)) > 0 {
				problems = append(problems, fmt.Errorf("%v in %s is unfinished, with %d runs to go; run it again", f.Shard, f.Dir, len(Pending(f))))
			}
		}
	}
	var missing []string
	for i := range first.Shard.Count {
		if _, ok := holders[i]; !ok {
			missing = append(missing, fmt.Sprint(i))
		}
	}
	if missing != nil {
		problems = append(problems, fmt.Errorf("of %d shards, these are missing: %s", first.Shard.Count, strings.Join(missing, ",")))
	}
	return errors.Join(problems...)
}

// Merge gathers checked shards into a new folder, which the caller closes.
func Merge(shards []*store.Folder, dir string, overwrite bool) (*store.Folder, error) {
	first := shards[0]
	scenario, err := os.ReadFile(first.Path(store.ScenarioFile))
	if err != nil {
		return nil, err
	}
	manifest := *first.Manifest
	manifest.Shard = store.Shard{}
	for i, input := range manifest.Inputs {
		manifest.Inputs[i].Open = func() (io.ReadCloser, error) { return os.Open(first.Path(input.Name)) }
	}
	merged, err := store.Create(dir, &manifest, scenario, overwrite)
	if err != nil {
		return nil, err
	}
	for _, f := range shards {
		for _, task := range Tasks(f.Manifest) {
			if point, trial := f.Points[task.Point], int(task.Trial); !merged.Has(point, trial) {
				run, err := f.Raw(point, trial)
				if err == nil {
					err = merged.Append(point, trial, json.RawMessage(run))
				}
				if err != nil {
					return nil, errors.Join(err, merged.Close())
				}
			}
		}
	}
	return merged, nil
}
