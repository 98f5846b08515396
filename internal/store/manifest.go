// Package store is the results folder: a manifest of what was planned, and a
// journal of what was run. Every other file there derives from those two.
package store

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rewire/rewire/sim"
)

// Format is the version of the folder's layout. A change to it needs a migration from every earlier one.
const Format = 1

// Manifest describes a plan of runs, well enough to report on it without the plug-ins.
type Manifest struct {
	Format  int    `json:"rewire_format"`
	Version string `json:"version"`
	Build   string `json:"build"` // a checksum of the program
	Name    string `json:"name"`

	Inputs     []Input  `json:"inputs,omitempty"`
	Keys       []string `json:"keys"`            // n, then the other swept keys
	Swept      []string `json:"swept,omitempty"` // in the scenario's order
	Metrics    []Metric `json:"metrics,omitempty"`
	NodeValues []string `json:"node_values,omitempty"`

	Analysis
	Shard Shard `json:"shard,omitzero"`

	Settings map[string]string `json:"settings"` // those that all points share
	Points   []Point           `json:"points"`
}

// Shard is one of Count parts of a plan, from 0. The zero value is the whole.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string {
	if s.Count == 0 {
		return "the whole"
	}
	return fmt.Sprintf("shard %d/%d", s.Index, s.Count)
}

// Input is a file that the scenario reads. The folder keeps a copy.
type Input struct {
	Name   string                        `json:"name"`
	SHA256 string                        `json:"sha256"`
	Open   func() (io.ReadCloser, error) `json:"-"`
}

// Metric describes a column; see [sim.Metric].
type Metric struct {
	Name     string `json:"name"`
	Exposure string `json:"exposure,omitempty"`
	Headline string `json:"headline,omitempty"`
}

// Point is one combination of swept values.
type Point struct {
	ID           string            `json:"id"`
	N            int               `json:"n"`
	Trials       int               `json:"trials"`
	Values       []Value           `json:"values"` // of each of the manifest's keys
	Settings     map[string]string `json:"settings,omitempty"`
	Bound        sim.Bound         `json:"bound,omitzero"`
	GaugeAxis    sim.Axis          `json:"gauge_axis,omitzero"`
	RoundSeconds float64           `json:"round_seconds,omitempty"`
}

// Value is a point's value of one key.
type Value struct {
	Cell   string   `json:"cell"`  // as it came out
	Label  string   `json:"label"` // the same, or the expression that gave it
	Number *float64 `json:"number,omitempty"`
	Unit   string   `json:"unit,omitempty"`
}

// RunID names one trial of the point.
func (p Point) RunID(trial int) string { return p.ID + "-" + strconv.Itoa(trial) }

// Find returns the point and the trial that a run's ID names.
func (m *Manifest) Find(id string) (point, trial int, ok bool) {
	pointID, number, _ := strings.Cut(id, "-")
	point = slices.IndexFunc(m.Points, func(p Point) bool { return p.ID == pointID })
	trial, err := strconv.Atoi(number)
	return point, trial, point >= 0 && err == nil && trial >= 0 && trial < m.Points[point].Trials
}

// Runs returns the number of planned runs.
func (m *Manifest) Runs() (runs int) {
	for _, point := range m.Points {
		runs += point.Trials
	}
	return runs
}

// Value returns a point's value of one of the keys.
func (m *Manifest) Value(point Point, key string) Value {
	return point.Values[slices.Index(m.Keys, key)]
}

// Setting returns a point's resolved value of any key, or "" if it has none.
func (m *Manifest) Setting(point Point, key string) string {
	return cmp.Or(point.Settings[key], m.Settings[key])
}

// Title names a point by some of its keys, as in "n = 64, gossip, mode = push". An algorithm, an adversary or a case needs no key.
func (m *Manifest) Title(point Point, keys []string) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		v := m.Value(point, key)
		if parts[i] = v.Label; v.Number != nil || strings.Contains(key, ".") && !strings.HasSuffix(key, ".name") {
			parts[i] = m.ShortKey(key) + " = " + v.Label
		}
	}
	return strings.Join(parts, ", ")
}

// ShortKey returns the last word of a key's path, unless another key ends the same.
func (m *Manifest) ShortKey(key string) string {
	short := key[strings.LastIndex(key, ".")+1:]
	if slices.ContainsFunc(m.Keys, func(other string) bool { return other != key && strings.HasSuffix("."+other, "."+short) }) {
		return key
	}
	return short
}

// Share moves the settings that all points have in common into the manifest.
func (m *Manifest) Share() {
	m.Settings = maps.Clone(m.Points[0].Settings)
	for _, point := range m.Points {
		maps.DeleteFunc(m.Settings, func(key, value string) bool { return point.Settings[key] != value })
	}
	for _, point := range m.Points {
		maps.DeleteFunc(point.Settings, func(key, _ string) bool { return m.Settings[key] != "" })
	}
}

// Lacks names a way in which the plan is not just the old one, or the old one grown.
func (m *Manifest) Lacks(old *Manifest) string {
	if m.Name != old.Name {
		return fmt.Sprintf("it holds the scenario %q, not %q", old.Name, m.Name)
	}
	trials := map[string]int{}
	for _, point := range m.Points {
		trials[point.ID] = point.Trials
	}
	for _, point := range old.Points {
		switch now := trials[point.ID]; {
		case now == 0:
			return m.nearestDifference(old, point)
		case now < point.Trials:
			return fmt.Sprintf("trials was %d and is now %d", point.Trials, now)
		}
	}
	if m.Build != old.Build {
		return fmt.Sprintf("the program has changed: it was %s (build %s) and is now %s (build %s)", old.Version, old.Build, m.Version, m.Build)
	}
	return ""
}

func (m *Manifest) nearestDifference(old *Manifest, gone Point) string {
	var nearest []string
	for _, point := range m.Points {
		keys := map[string]string{}
		for _, settings := range []map[string]string{old.Settings, gone.Settings, m.Settings, point.Settings} {
			maps.Copy(keys, settings)
		}
		var differences []string
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			switch was, now := old.Setting(gone, key), m.Setting(point, key); {
			case was == now:
			case strings.HasPrefix(was, "sha256:") && now != "":
				differences = append(differences, "the contents of "+key+" have changed")
			default:
				differences = append(differences, fmt.Sprintf("%s was %s and is now %s", key, cmp.Or(was, "unset"), cmp.Or(now, "unset")))
			}
		}
		if nearest == nil || len(differences) < len(nearest) {
			nearest = differences
		}
	}
	return strings.Join(nearest[:min(3, len(nearest))], "; ")
}
