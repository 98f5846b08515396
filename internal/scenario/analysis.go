package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/rewire/rewire/internal/expect"
	"github.com/rewire/rewire/internal/store"
)

var analysisKeys = []string{"expect", "fits", "plots", "quick"}

// decodeAnalysis reads the keys that hold for the whole sweep.
func (l *loader) decodeAnalysis(root *value) *decoder {
	d := newDecoder(root, l.inputs)
	d.decodeBlock("", root.without(func(key string) bool { return !slices.Contains(analysisKeys, key) }), reflect.ValueOf(&l.plan.Analysis).Elem())
	for _, leaf := range d.leaves {
		d.compute(leaf)
	}
	l.adopt(d)
	return d
}

// checkAnalysis holds each entry to the plan. One that --set has left nothing
// to be about is dropped, with a warning, from the plan and from the returned scenario.
func (l *loader) checkAnalysis(d *decoder, root *value, narrowed bool) *value {
	m, names := &l.plan.Manifest, map[string]bool{}
	var kept []*value
	drop := func(key string, i int, err error) bool {
		path := fmt.Sprint(key, ".", i)
		if narrowed && errors.Is(err, expect.ErrNoPoint) {
			l.plan.Warnings = append(l.plan.Warnings, fmt.Sprintf("%s is left out: %v", path, err))
			return true
		}
		if kept = append(kept, cmp.Or(root.get(path), root.child(key))); err != nil {
			d.blameError(path, err)
		}
		return false
	}
	m.Expect = filter(m.Expect, func(i int, e store.Expectation) bool { return drop("expect", i, expect.Validate(m, e)) })
	root, kept = withList(root, "expect", kept), nil
	m.Plots = filter(m.Plots, func(i int, p store.Plot) bool {
		name := cmp.Or(p.Name, p.Y)
		if names[name] {
			d.blame(fmt.Sprint("plots.", i), fmt.Sprintf("another figure is called %s; give this one a name", name))
		}
		names[name] = true
		return drop("plots", i, expect.ValidatePlot(m, p))
	})
	root = withList(root, "plots", kept)
	for i, fit := range m.Fits {
		drop("fits", i, expect.ValidateFit(m, fit))
	}
	l.adopt(d)
	return root
}

func filter[T any](items []T, drop func(int, T) bool) (kept []T) {
	for i, item := range items {
		if !drop(i, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func withList(root *value, key string, items []*value) *value {
	if len(items) == 0 {
		return root.without(func(k string) bool { return k == key })
	}
	return root.withChild(word(key, root.at), &value{shape: list, items: items})
}
